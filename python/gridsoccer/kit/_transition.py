"""One tick from a state."""

from __future__ import annotations

from typing import NamedTuple

from .._contract import COMPASS, Action
from ._chance import Generator
from ._compass import HALF_TURN, Square, distance
from ._pitch import KICK, Pitch
from ._rules import TELEPORT_TICKS, RuleSet
from ._state import Flight, Goal, State, with_square

ACTIONS: tuple[Action, ...] = (*COMPASS, "KICK", "STAY")


def _goal_at(ball: Square) -> Goal:
    return "for" if ball.x == 0 else "against"


class HighDraws:
    """A few ticks past tick 0 and a stuck count of 0, these make the ball neither jump nor teleport."""

    def random(self) -> float:
        return 0.999


class Transition(NamedTuple):
    rule_set: RuleSet
    kicker_follows: bool
    rng: Generator | None

    def advance(self, state: State, action: Action) -> State:
        """The action is in the frame of the player on turn. The state is not checked."""
        if action not in ACTIONS:
            raise ValueError(f"{action!r} is not an action: those are {', '.join(ACTIONS)}")
        _, teammates, opponents, our_turn, player, tick, _, _, side, _ = state
        rule_set = self.rule_set
        half_turn = HALF_TURN if side == "west" and rule_set.name == "classic" else 0
        code = ACTIONS.index(action)
        if code < KICK:
            code ^= half_turn if our_turn else half_turn ^ HALF_TURN

        pitch = self._pitch_for(state, half_turn)
        if rule_set.name == "classic":
            pitch.play_classic(code)
        else:
            pitch.play_tcl(code, self.kicker_follows)
        scored = pitch.ball_is_in_goal
        if not scored and (tick + 1) % TELEPORT_TICKS == 0:
            pitch.teleport()

        ball, mover = pitch.ball, pitch.mover
        if half_turn:
            ball, mover = rule_set.in_frame_of("west", ball), rule_set.in_frame_of("west", mover)
        if our_turn:
            teammates = with_square(teammates, player, mover)
        else:
            opponents = with_square(opponents, player, mover)
            player = player % 4 + 1
        flight: Flight | None = None
        goal: Goal | None = None
        if scored:
            goal = _goal_at(ball)
        elif pitch.flight > 0:
            flight = Flight(COMPASS[pitch.heading ^ half_turn], pitch.flight)
        stuck_count = pitch.stuck_count
        return State(
            ball, teammates, opponents, not our_turn, player, tick + 1, flight, stuck_count, side, goal
        )

    def let_fly(self, state: State) -> tuple[Square, int, Goal | None]:
        """While everybody stays: where the ball stops, how many squares that is, and whether it is a goal."""
        if not state.flight:
            return state.ball, 0, state.goal
        pitch = self._pitch_for(state, 0)
        while pitch.flight > 0 and not pitch.ball_is_in_goal:
            pitch.fly()
        goal = _goal_at(pitch.ball) if pitch.ball_is_in_goal else None
        return pitch.ball, distance(state.ball, pitch.ball), goal

    def _pitch_for(self, state: State, half_turn: int) -> Pitch:
        pieces = [*state.teammates, *state.opponents, state.ball]
        if half_turn:
            pieces = [self.rule_set.in_frame_of("west", piece) for piece in pieces]
        ball = pieces.pop()
        mover = pieces.pop(state.player - 1 if state.our_turn else state.player + 3)
        pitch = Pitch(self.rule_set, self.rng, ball, mover, pieces)
        pitch.stuck_count = state.stuck_count
        if state.flight:
            pitch.flight = state.flight.squares
            pitch.heading = COMPASS.index(state.flight.direction) ^ half_turn
        return pitch
