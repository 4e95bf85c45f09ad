"""Playing believed positions on by the rules."""

from __future__ import annotations

from .._contract import Action, Direction, Team, View
from ._chance import Generator
from ._forecast import Forecast, Touch, forecast_of
from ._rules import rule_set_of
from ._sensing import view_of
from ._state import State, checked_state
from ._transition import HighDraws, Transition


class ForwardModel:
    """States are in our frame. Views, actions and a touch's direction are in that of the player on turn."""

    def __init__(self, team: Team, rng: Generator | None = None) -> None:
        self._rule_set = rule_set_of("forward_model", team)
        self._transition = Transition(self._rule_set, team.kicker_follows, rng)
        self._without_chance = self._transition._replace(rng=HighDraws())
        self._latest: State | None = None

    def step(self, state: State, action: Action) -> State:
        """The state one tick later. A jump or a teleport of the ball draws random numbers."""
        self._latest = self._transition.advance(self._checked(state), action)
        return self._latest

    def view(self, state: State) -> View:
        """What the player on turn senses, so that one policy can play for both teams."""
        return view_of(self._rule_set, self._checked(state))

    def forecast(
        self, state: State, touch: Touch | None = None, direction: Direction | None = None
    ) -> Forecast:
        """Where the ball stops, and who gets there first.

        The ball is left alone, or the player on turn stands behind it and kicks or pushes it in a direction.
        """
        return forecast_of(self._without_chance, self._checked(state), touch, direction)

    def _checked(self, state: State) -> State:
        """A search mostly goes on from the state that it was last given, which is known to be sound."""
        is_latest = self._latest is not None and state is self._latest and not state.goal
        return state if is_latest else checked_state(self._rule_set, state)


def forward_model(team: Team, rng: Generator | None = None) -> ForwardModel:
    """Plays believed positions on by the rules of this game, for looking ahead. Make one in `__init__`."""
    return ForwardModel(team, rng)
