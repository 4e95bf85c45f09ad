// The rules of ASCII Soccer 2.0, by Tucker Balch.
import { cellAt, emptyGrid, Holds, xOf, yOf } from './cells.ts';
import { Code } from './directions.ts';
import { FIELDS } from './field.ts';
import type { Pitch } from './pitch.ts';
import type { RuleSet } from './rule-set.ts';
import { StepBits } from './step.ts';

const field = FIELDS.classic;
const STALL_LIMIT = 20;
const WIDEST_NUDGE = 40;

function kick(pitch: Pitch): number {
  const direction = pitch.directionToAdjacentBall();
  if (direction === Code.None) return pitch.stepOrPush(Code.North);
  pitch.flight = field.kickDistance;
  pitch.flightDirection = direction;
  const report = pitch.stepOrPush(direction);
  return report === StepBits.Pushed ? StepBits.Kicked : report;
}

function nudge(pitch: Pitch): void {
  for (let spread = 1; ; spread = Math.min(spread + 1, WIDEST_NUDGE)) {
    const row = yOf(pitch.ball) + pitch.chance.below(spread) - (spread >> 1);
    const cell = cellAt(xOf(pitch.ball), Math.min(Math.max(row, 1), field.height - 1));
    if (pitch.grid[cell] === Holds.Nothing) {
      pitch.moveBall(cell);
      return;
    }
  }
}

function tick(pitch: Pitch, action: number): number {
  const ballBefore = pitch.ball;
  let contested = pitch.flight === 0 && pitch.anyoneIsBesideBall();
  let report: number = StepBits.Stayed;
  if (action === Code.Kick) report = kick(pitch);
  else if (action !== Code.Stay) report = pitch.stepOrPush(action);

  if (pitch.flight > 0 && !pitch.ballIsInGoal) {
    contested = pitch.anyoneIsBesideBall();
    pitch.fly();
  }

  if (pitch.ball !== ballBefore) {
    pitch.stuckCount = 0;
  } else if (contested && ++pitch.stuckCount > STALL_LIMIT) {
    nudge(pitch);
    pitch.stuckCount = 0;
    report |= StepBits.Jumped;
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
