"""A team that searches.

Away from the ball it takes up posts. At the ball it tries each action in its head, plays on for two rounds,
and picks the one that turns out best.
"""

from gridsoccer import Action, Team, View, kit

# Long enough for everyone near the ball to take a step and then kick.
LOOK_AHEAD = 2 * kit.TICKS_PER_ROUND

# A position's worth is counted in squares of ground gained.
GOAL = 1000
TICK_OF_LEAD = 0.3
# Winning the race to the ball by more than this is no better.
SAFE_LEAD = 16

# Where each player waits while a teammate chases, as (behind, aside): on the lines of an opponent's kicks.
POSTS = {1: (5, -5), 2: (3, 0), 3: (8, 0), 4: (5, 5)}


def usual_action(view: View) -> Action:
    """What we expect of any player, ours or theirs: run to the ball, get behind it, and kick."""
    ball = view.adjacent_ball
    if ball is None:
        return view.ball_direction
    return "KICK" if kit.dx(ball) < 0 else kit.walk_to(view, kit.step(kit.step(view, ball), "E"))


class Searchers(Team):
    name = "Searchers"

    def __init__(self) -> None:
        self.tracker = kit.ball_tracker(self)
        self.players = kit.player_tracker(self)
        self.model = kit.forward_model(self)

    def act(self, view: View) -> Action:
        self.players.update(view, self.tracker.locate(view))
        state = self.players.state(self.tracker.flight())
        action = self.play_ball(state, view) if view.adjacent_ball else self.take_up_post(state, view)
        return self.players.note_action(action)

    def take_up_post(self, state: kit.State, view: View) -> Action:
        """Go by where the ball will stop, not by where it is. Whoever can be there first chases it."""
        forecast = self.model.forecast(state)
        chasing = view.player == next(arrival.player for arrival in forecast.arrivals if arrival.ours)
        behind, aside = (1, 0) if chasing else POSTS[view.player]
        target = (min(forecast.ball.x + behind, self.field.width - 2), forecast.ball.y + aside)
        self.draw.line((view.x, view.y), target, "red" if chasing else "blue")
        return kit.walk_to(view, target)

    def play_ball(self, state: kit.State, view: View) -> Action:
        push = view.ball_direction
        steps = [way for way in kit.DIRECTIONS if kit.is_free(view, way)]
        # The usual action comes first, and so wins a tie.
        actions: list[Action] = [usual_action(view), "KICK", push, *steps, "STAY"]
        return max(dict.fromkeys(actions), key=lambda action: self.try_out(state, action))

    def try_out(self, now: kit.State, action: Action) -> float:
        state = self.model.step(now, action)
        while state.tick < now.tick + LOOK_AHEAD and not state.goal:
            state = self.model.step(state, usual_action(self.model.view(state)))
        return self.worth_of(state)

    def worth_of(self, state: kit.State) -> float:
        """We want the ball far to the west, and to be the first there."""
        if state.goal:
            return GOAL if state.goal == "for" else -GOAL
        ball, _, goal, arrivals = self.model.forecast(state)
        if goal:
            return GOAL if goal == "for" else -GOAL
        our_first = next(arrival.ticks for arrival in arrivals if arrival.ours)
        their_first = next(arrival.ticks for arrival in arrivals if not arrival.ours)
        lead = max(-SAFE_LEAD, min(their_first - our_first, SAFE_LEAD))
        return TICK_OF_LEAD * lead - ball.x
