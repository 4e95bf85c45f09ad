// The rules of ASCII Soccer 2.0, by Tucker Balch.
import { cellAt, EMPTY, emptyGrid, isBesidePlayer, xOf, yOf } from './cells.ts';
import { KICK, NORTH, STAY } from './directions.ts';
import { FIELDS } from './field.ts';
import { NOT_ADJACENT, type Pitch } from './pitch.ts';
import type { RuleSet } from './rule-set.ts';
import { JUMPED, KICKED, PUSHED, STAYED } from './step.ts';

const field = FIELDS.classic;
const STALL_LIMIT = 20;
const WIDEST_NUDGE = 40;

function kick(pitch: Pitch): number {
  const direction = pitch.directionToAdjacentBall();
  if (direction === NOT_ADJACENT) return pitch.stepOrPush(NORTH);
  pitch.flight = field.kickDistance;
  pitch.flightDirection = direction;
  const report = pitch.stepOrPush(direction);
  return report === PUSHED ? KICKED : report;
}

function nudge(pitch: Pitch): void {
  for (let spread = 1; ; spread = Math.min(spread + 1, WIDEST_NUDGE)) {
    const row = yOf(pitch.ball) + pitch.chance.below(spread) - (spread >> 1);
    const cell = cellAt(xOf(pitch.ball), Math.min(Math.max(row, 1), field.height - 1));
    if (pitch.grid[cell] === EMPTY) {
      pitch.moveBall(cell);
      return;
    }
  }
}

function tick(pitch: Pitch, action: number): number {
  const ballBefore = pitch.ball;
  let contested = pitch.flight === 0 && isBesidePlayer(pitch.grid, pitch.ball);
  let report = STAYED;
  if (action === KICK) report = kick(pitch);
  else if (action !== STAY) report = pitch.stepOrPush(action);

  if (pitch.flight > 0 && !pitch.ballIsInGoal) {
    contested = isBesidePlayer(pitch.grid, pitch.ball);
    pitch.fly();
  }

  if (pitch.ball !== ballBefore) {
    pitch.stuckCount = 0;
  } else if (contested && ++pitch.stuckCount > STALL_LIMIT) {
    nudge(pitch);
    pitch.stuckCount = 0;
    report |= JUMPED;
  }
  return report;
}

export const classic: RuleSet = {
  field,
  emptyGrid: emptyGrid(field, ['field']),
  kickOff: [30, 46].flatMap((x) => [2, 8, 14, 20].map((y) => ({ x, y }))),
  centre: { x: 38, lastRow: 20 },
  rangeFinding: false,
  fixedOrder: true,
  teleportEndsFlight: false,
  tick,
};
