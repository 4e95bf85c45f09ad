"""Unit tests for a team: it plays on from a drawn position, in the caller's process."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, TypeVar

from .._contract import Action, Team
from .._params import params_of
from ._compass import SquareLike
from ._drawn_pitch import state_from_drawing
from ._rules import Rules, rule_set_named
from ._sensing import view_of
from ._state import State, checked_state
from ._transition import Transition

TeamT = TypeVar("TeamT", bound=Team)
StartedT = TypeVar("StartedT", bound=Team)


class Drill(Generic[TeamT]):
    state: State
    team: TeamT
    """The instance that is playing, so that a test can look at its memory."""

    def __init__(
        self,
        team: type[TeamT],
        opponent: type[Team] | None,
        state: State,
        transition: Transition,
        seed: int,
        params: Mapping[str, object] | None = None,
    ) -> None:
        self.state = state
        self._transition = transition
        self._random_state = random.Random(seed).getstate()
        with self._own_random():
            self.team = self._start(team, params or {})
            self._opponent = None if opponent is None else self._start(opponent, {})

    def act(self) -> Action:
        """Plays on to the end of the team's next turn, and returns what it answered."""
        with self._own_random():
            if not self.state.our_turn:
                self._play_tick()
            return self._play_tick()

    def play(self, ticks: int) -> State:
        """Plays so many ticks, or until a goal, and returns the state then."""
        if not isinstance(ticks, int) or ticks < 0:
            raise ValueError(f"ticks must be a whole number from 0 up, not {ticks!r}")
        with self._own_random():
            for _ in range(ticks):
                if self.state.goal:
                    break
                self._play_tick()
        return self.state

    @contextmanager
    def _own_random(self) -> Iterator[None]:
        """The `random` module follows the drill's seed, and is left as it was found."""
        outside = random.getstate()
        random.setstate(self._random_state)
        try:
            yield
        finally:
            self._random_state = random.getstate()
            random.setstate(outside)

    def _start(self, team_class: type[StartedT], params: Mapping[str, object]) -> StartedT:
        if not (isinstance(team_class, type) and issubclass(team_class, Team)):
            raise TypeError(f"a drill needs a team's class, such as drill(MyTeam, ...), not {team_class!r}")
        # The contract has the settings in place before `__init__` runs.
        team = team_class.__new__(team_class)
        team.rules = self._transition.rule_set.name
        team.field = self._transition.rule_set.field
        team.kicker_follows = self._transition.kicker_follows
        for name, value in params.items():
            if name not in params_of(team_class):
                raise ValueError(f"{team_class.__name__} has no parameter {name}")
            setattr(team, name, value)
        team_class.__init__(team)
        team.point_start()
        return team

    def _play_tick(self) -> Action:
        rule_set = self._transition.rule_set
        state = checked_state(rule_set, self.state)
        team = self.team if state.our_turn else self._opponent
        action: Action = "STAY" if team is None else team.act(view_of(rule_set, state))
        self.state = self._transition.advance(state, action)
        if self.state.goal:
            teams = (self.team, self._opponent)
            winners, losers = teams if self.state.goal == "for" else teams[::-1]
            if winners is not None:
                winners.point_won()
            if losers is not None:
                losers.point_lost()
        return action


def drill(
    team: type[TeamT],
    drawing: str,
    *,
    rules: Rules = "tcl",
    kicker_follows: bool = False,
    seed: int = 0,
    at: SquareLike | None = None,
    player: int | None = None,
    opponent: type[Team] | None = None,
    params: Mapping[str, object] | None = None,
) -> Drill[TeamT]:
    """Sets a team down on a drawn pitch, for a test: o is the ball, 1 to 4 its players, a to d opponents.

    `at` is the drawing's north-west square; by default the drawing is in the middle of the field. `player`
    is on turn first; by default, the lowest number drawn. Without an `opponent` the others stand still.
    `params` has values for the team's parameters.
    """
    rule_set = rule_set_named(rules)
    if kicker_follows and rule_set.name != "tcl":
        raise ValueError("kicker_follows is an option of the tcl rules only")
    # The ball's chance is a stream apart, so that a team's draws never move it.
    transition = Transition(rule_set, kicker_follows, random.Random(f"ball {seed}"))
    return Drill(team, opponent, state_from_drawing(rule_set, drawing, at, player), transition, seed, params)
