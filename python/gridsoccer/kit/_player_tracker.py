"""Following all eight players by the senses of our four."""

from __future__ import annotations

from .._contract import Action, Team, View
from ._compass import Square, SquareLike, rounded, xy_of
from ._opponent_estimate import OpponentEstimate
from ._opponent_filter import OpponentFilter
from ._opponent_guess import OpponentGuess
from ._placing import fit_to_view, nearest_open
from ._rules import CLASSIC, Side, kick_off_of, rule_set_of
from ._state import Flight, State, with_square
from ._transition import HighDraws, Transition


def _is_west_kick_off(view: View) -> bool:
    """Only the kick-off of classic differs between the sides, and so tells which one is ours."""
    return (view.x, view.y) == kick_off_of(CLASSIC, "west", "west")[view.player - 1]


class PlayerTracker:
    """Update it on every turn."""

    _TICKS_BETWEEN_VIEWS = 2

    def __init__(self, team: Team) -> None:
        self._rule_set = rule_set_of("player_tracker", team)
        self._transition = Transition(self._rule_set, team.kicker_follows, HighDraws())
        self._estimate: OpponentEstimate = (
            OpponentFilter() if self._rule_set.name == "tcl" else OpponentGuess()
        )
        self._side: Side = "east"
        self._teammates: tuple[Square, ...] = ()
        self._latest: tuple[View, Square] | None = None
        self._placed: tuple[Square, tuple[Square, ...], tuple[Square, ...]] | None = None
        """What `_place` gave, until the next update."""
        self._line_up()

    @property
    def teammates(self) -> tuple[Square, ...]:
        """Our players 1 to 4."""
        return self._teammates

    @property
    def opponents(self) -> tuple[Square, ...]:
        """The likeliest square of each. Opponent 1 is whoever moves just after our player 1."""
        return tuple(self._estimate.squares)

    def update(self, view: View, ball: tuple[float, float]) -> None:
        """Takes in what the player on turn senses, and where the team believes the ball to be."""
        ball = rounded(ball)
        if view.tick < self._TICKS_BETWEEN_VIEWS:
            self._side = "west" if self._rule_set.name == "classic" and _is_west_kick_off(view) else "east"
        if self._latest is None or view.tick < max(self._latest[0].tick, self._TICKS_BETWEEN_VIEWS):
            self._line_up()
            turns = (view.tick + 1) // 2
        else:
            turns = (view.tick - self._latest[0].tick) // 2
        self._estimate.observe(view, ball, turns)
        self._teammates = with_square(self._teammates, view.player, Square(view.x, view.y))
        self._latest, self._placed = (view, ball), None

    def note_action(self, action: Action) -> Action:
        """Moves the player on turn as this action will, and returns the action."""
        before = self.state()
        after = self._transition.advance(State(*before[:5], 0, side=self._side), action)
        self._teammates = with_square(self._teammates, before.player, after.teammates[before.player - 1])
        return action

    def opponent_chance(self, square: SquareLike, opponent: int | None = None) -> float:
        """The chance that an opponent stands on a square: any of them, or this one."""
        if opponent not in (None, 1, 2, 3, 4):
            raise ValueError(f"opponents are 1 to 4, not {opponent!r}")
        opponents = range(4) if opponent is None else range(opponent - 1, opponent)
        return self._estimate.chance(xy_of(square), opponents)

    def state(self, flight: Flight | None = None) -> State:
        """This turn as a state for the forward model. Guesses that clash are moved apart."""
        if self._latest is None:
            raise RuntimeError("call update(view, ball) first, on every turn")
        view, guess = self._latest
        self._placed = self._placed or self._place(view, guess)
        return State(*self._placed, True, view.player, view.tick, flight, 0, self._side)

    def _place(self, view: View, guess: Square) -> tuple[Square, tuple[Square, ...], tuple[Square, ...]]:
        """The ball, the teammates and the opponents."""
        rule_set = self._rule_set
        me, mover = view.player - 1, Square(view.x, view.y)
        ball = nearest_open(rule_set, guess, lambda square: rule_set.is_in_play(*square) and square != mover)
        others = fit_to_view(
            rule_set, view, "teammate", self._teammates[:me] + self._teammates[me + 1 :], [ball]
        )
        opponents = fit_to_view(rule_set, view, "opponent", self._estimate.squares, [ball, *others])
        return ball, (*others[:me], mover, *others[me:]), tuple(opponents)

    def _line_up(self) -> None:
        side = self._side
        self._teammates = kick_off_of(self._rule_set, side, side)
        self._estimate.line_up(kick_off_of(self._rule_set, "east" if side == "west" else "west", side), side)


def player_tracker(team: Team) -> PlayerTracker:
    """Follows all eight players by the senses of our four. Make one in `__init__`."""
    return PlayerTracker(team)
