"""Lets the judge do the work of a team's ball tracker, at a small share of what it costs in Python.

The judge supposes that the first tracker of each game is shown every view once. One that is used in any other
way works out the answers itself, and they are the same. This is only for vetted teams, which cannot alter
the kit.
"""

from __future__ import annotations

import struct
from base64 import b64decode

from gridsoccer import Team, View
from gridsoccer.kit import _ball_tracker
from gridsoccer.kit._ball_cloud import WORD, BallCloud
from gridsoccer.kit._ball_filter import BallFilter
from gridsoccer.kit._fuzzy_ball import MOTION_SHIFT, at_foot
from gridsoccer.kit._rules import RuleSet
from gridsoccer.kit._wedge import Wedge

from .game_chance import Current

ANSWER = struct.Struct("<4I")
"""The slot, the game's turns before this one, the ball that was picked, and the generator's state."""
AT_FOOT = at_foot(0) << MOTION_SHIFT
MOST_VIEWS_KEPT = 512


class Tracking:
    """What the judge and the trackers in this process tell each other."""

    def __init__(self, current: Current) -> None:
        self.current = current
        self.answers: dict[int, tuple[int, ...]] = {}
        """For the calls that are being made, by slot."""
        self.new_slot: int | None = None
        """That of the game that is being created, until it has a tracker."""
        self._seeds: dict[int, int] = {}
        """By slot, of the trackers that the judge has not been told of."""
        vars(_ball_tracker)["BallFilter"] = self._new_filter

    def __deepcopy__(self, _: object) -> Tracking:
        return self

    def receive(self, answers: bytes) -> None:
        self.answers = {answer[0]: answer for answer in ANSWER.iter_unpack(b64decode(answers))}

    def take_seeds(self) -> dict[int, int]:
        """Call it when the games have been created."""
        seeds, self._seeds, self.new_slot = self._seeds, {}, None
        return seeds

    def _new_filter(self, rule_set: RuleSet, seed: int) -> BallFilter:
        slot = self.new_slot
        if slot is None or rule_set.name != Team.rules:
            return BallFilter(rule_set, seed)
        self.new_slot, self._seeds[slot] = None, seed & WORD
        return RelayedFilter(rule_set, seed, self, slot)


class RelayedFilter(BallFilter):
    """Gives the judge's answers, and keeps the views from which its own cloud can be brought up to date."""

    def __init__(self, rule_set: RuleSet, seed: int, tracking: Tracking, slot: int) -> None:
        super().__init__(rule_set, seed)
        self._tracking = tracking
        self._slot = slot
        self._turns = 0
        """-1 once it has parted from the judge's tracker."""
        self._views: list[View] = []
        self._picked = self._bits = 0

    def step(self, view: View) -> int:
        tracking, views = self._tracking, self._views
        answer = tracking.answers.get(self._slot)
        if not answer or answer[1] != self._turns or view is not tracking.current.view:
            self._turns = -1
            self.latest()
            return super().step(view)
        # A ball at a player's foot is the whole cloud, so no earlier view matters.
        if self._picked >= AT_FOOT and views:
            self._cloud.collapse(self._picked)
            self._cloud.bits, self._last_tick = self._bits, views[-1].tick
            views.clear()
        elif len(views) == MOST_VIEWS_KEPT:
            self.latest()
        views.append(view)
        self._turns += 1
        _, _, self._picked, self._bits = answer
        return self._picked

    def latest(self) -> tuple[BallCloud, Wedge]:
        for view in self._views:
            super().step(view)
        self._views.clear()
        return super().latest()
