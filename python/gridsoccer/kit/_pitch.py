"""The rules of one tick, as the engine plays them. Shared test vectors hold the two together."""

from __future__ import annotations

from ._chance import Generator, draw_number
from ._compass import DX, DY, Square, bearing_of
from ._rules import RuleSet

NORTH, KICK, STAY = 0, 8, 9
"""An action's code is a direction's, or one of the last two."""

ATTEMPTS_FOR_SURE_JUMP = 16
STALL_LIMIT = 20
WIDEST_NUDGE = 40


class Pitch:
    """All that a tick can change, on the real field. Directions are real too."""

    __slots__ = ("ball", "flight", "heading", "mover", "others", "rng", "rule_set", "stuck_count")

    def __init__(
        self, rule_set: RuleSet, rng: Generator | None, ball: Square, mover: Square, others: list[Square]
    ) -> None:
        self.rule_set = rule_set
        self.rng = rng
        self.ball = ball
        self.mover = mover
        self.others = others
        """The seven players that are not on turn."""
        self.flight = 0
        """The squares that the ball has left to fly, in the direction `heading`."""
        self.heading = NORTH
        self.stuck_count = 0

    @property
    def ball_is_in_goal(self) -> bool:
        return self.ball.x == 0 or self.ball.x == self.rule_set.field.width - 1

    def play_tcl(self, action: int, kicker_follows: bool) -> None:
        ball_before = self.ball
        touch = self._direction_to_ball() if action == KICK else self._step(action)
        if touch is not None:
            if not self._move_ball(touch):
                self._attempt_jump()
            elif action == KICK:
                self.flight, self.heading = self.rule_set.field.kick_distance - 1, touch
                if kicker_follows:
                    self.mover = ball_before
            else:
                self.flight, self.mover = 0, ball_before

        if self.flight > 0 and self.ball == ball_before:
            self.fly()
        if self.ball != ball_before:
            self.stuck_count = 0

    def play_classic(self, action: int) -> None:
        ball_before = self.ball
        contested = self.flight == 0 and self._anyone_is_beside_ball()
        if action == KICK:
            towards_ball = self._direction_to_ball()
            if towards_ball is not None:
                self.flight, self.heading = self.rule_set.field.kick_distance, towards_ball
            action = NORTH if towards_ball is None else towards_ball
        push = self._step(action)
        if push is not None and self._move_ball(push):
            self.mover = ball_before

        if self.flight > 0 and not self.ball_is_in_goal:
            contested = self._anyone_is_beside_ball()
            self.fly()

        if self.ball != ball_before:
            self.stuck_count = 0
        elif contested:
            self.stuck_count += 1
            if self.stuck_count > STALL_LIMIT:
                self._nudge()

    def fly(self) -> None:
        self.flight = self.flight - 1 if self._move_ball(self.heading) else 0

    def teleport(self) -> None:
        while True:
            square = Square(self.rule_set.centre_column, 1 + self._below(self.rule_set.last_centre_row))
            if self._is_empty(square):
                break
        self.ball, self.stuck_count = square, 0
        if self.rule_set.name == "tcl":
            self.flight = 0

    def _below(self, count: int) -> int:
        return int(draw_number(self.rng) * count)

    def _is_empty(self, square: Square) -> bool:
        return square not in self.others and square != self.mover and square != self.ball

    def _anyone_is_beside_ball(self) -> bool:
        ball_x, ball_y = self.ball
        return any(-1 <= x - ball_x <= 1 and -1 <= y - ball_y <= 1 for x, y in (self.mover, *self.others))

    def _direction_to_ball(self) -> int | None:
        """None unless the ball is adjacent."""
        across, along = self.ball.x - self.mover.x, self.ball.y - self.mover.y
        return bearing_of(across, along) if abs(across) <= 1 and abs(along) <= 1 else None

    def _step(self, action: int) -> int | None:
        """Takes a step if the square is free. Returns the direction if the ball is there, to be pushed."""
        if action == STAY:
            return None
        target = Square(self.mover.x + DX[action], self.mover.y + DY[action])
        if target == self.ball:
            return action
        if target not in self.others and self.rule_set.can_stand(*target):
            self.mover = target
        return None

    def _move_ball(self, direction: int) -> bool:
        """Moves it one square, or returns False if it cannot enter that square."""
        target = Square(self.ball.x + DX[direction], self.ball.y + DY[direction])
        can_enter = 0 < target.y < self.rule_set.field.height - 1 and self._is_empty(target)
        if can_enter:
            self.ball = target
        return can_enter

    def _attempt_jump(self) -> None:
        self.stuck_count += 1
        if self._below(ATTEMPTS_FOR_SURE_JUMP) >= self.stuck_count:
            return
        last_row = self.rule_set.field.height - 2
        column = (Square(self.ball.x, y) for y in range(1, last_row + 1))
        # 2^-distance, scaled to whole numbers so that sums are exact.
        weights = {to: 1 << (last_row - abs(to.y - self.ball.y)) for to in column if self._is_empty(to)}
        left = draw_number(self.rng) * sum(weights.values())
        for square, weight in weights.items():
            left -= weight
            if left < 0:
                self.ball, self.flight = square, 0
                return

    def _nudge(self) -> None:
        spread = 1
        while True:
            square = Square(self.ball.x, max(self.ball.y + self._below(spread) - spread // 2, 1))
            if self.rule_set.can_stand(*square) and self._is_empty(square):
                self.ball, self.stuck_count = square, 0
                return
            spread = min(spread + 1, WIDEST_NUDGE)
