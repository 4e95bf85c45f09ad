# You always attack west. x grows to the east, and y to the south.
from gridsoccer import Action, Team, View


class MyTeam(Team):
    name = "My Team"

    # Called once a game. What you keep on self is the four players' shared memory.
    def __init__(self) -> None:
        self.conceded = 0

    # Called for each player in turn. Answer with a direction, "KICK" or "STAY".
    def act(self, view: View) -> Action:
        ball = view.adjacent_ball

        # The ball is not beside this player: run towards it.
        if ball is None:
            return view.ball_direction

        # A kick sends the ball straight away from the kicker, so kick only from its east.
        if ball in ("W", "NW", "SW"):
            return "KICK"

        # Otherwise step round it.
        if ball == "N":
            return "NE"
        if ball in ("S", "E"):
            return "SE"
        return "E"

    def point_lost(self) -> None:
        self.conceded += 1
        print(f"We have lost {self.conceded} so far. Who was behind the ball?")
