// The rules of Tcl Soccer. Numbers in brackets are those of docs/rules.md.
import { emptyGrid, Holds, xOf, yOf } from './cells.ts';
import { Code } from './directions.ts';
import { FIELDS, inFrameOf } from './field.ts';
import type { Pitch } from './pitch.ts';
import type { RuleSet } from './rule-set.ts';
import { outcomeOf, StepBits } from './step.ts';
import { SIDES } from './team.ts';

const field = FIELDS.tcl;
const LAST_ROW = field.height - 2;
const ATTEMPTS_FOR_SURE_JUMP = 16;

/** [14, 15] */
function kick(pitch: Pitch, kickerFollows: boolean): number {
  const direction = pitch.directionToAdjacentBall();
  if (direction === Code.None) return StepBits.Stayed;
  const from = pitch.ball;
  const to = pitch.beyondBall(direction);
  if (!pitch.ballCanEnter(to)) return StepBits.Stuck | pitch.obstacleAt(to);
  pitch.moveBall(to);
  if (kickerFollows) pitch.moveMover(from);
  pitch.flight = field.kickDistance - 1;
  pitch.flightDirection = direction;
  return StepBits.Kicked;
}

/** 2^-distance, scaled to whole numbers so that sums are exact on every machine. */
function landingWeight(pitch: Pitch, cell: number): number {
  return pitch.grid[cell] === Holds.Nothing ? 1 << (LAST_ROW - Math.abs(yOf(cell) - yOf(pitch.ball))) : 0;
}

/** [18] */
function jump(pitch: Pitch): void {
  const x = xOf(pitch.ball);
  const cellOn = (index: number) => pitch.cellInColumn(x, index + 1);
  pitch.moveBall(cellOn(pitch.chance.weighted(LAST_ROW, (index) => landingWeight(pitch, cellOn(index)))));
  pitch.flight = 0;
}

function tick(pitch: Pitch, action: number, kickerFollows: boolean): number {
  const ballBefore = pitch.ball;
  let report: number = StepBits.Stayed;
  if (action === Code.Kick) report = kick(pitch, kickerFollows);
  else if (action !== Code.Stay) report = pitch.stepOrPush(action);

  if (report === StepBits.Pushed) {
    pitch.flight = 0;
  } else if (
    outcomeOf(report) === StepBits.Stuck &&
    pitch.chance.happens(++pitch.stuckCount, ATTEMPTS_FOR_SURE_JUMP)
  ) {
    jump(pitch);
    report |= StepBits.Jumped;
  }

  if (pitch.flight > 0 && pitch.ball === ballBefore) pitch.fly();
  if (pitch.ball !== ballBefore) pitch.stuckCount = 0;
  return report;
}

export const tcl: RuleSet = {
  field,
  emptyGrid: emptyGrid(field, ['field', 'goal', 'sideline']),
  kickOff: SIDES.flatMap((side) => [4, 12, 20, 28].map((y) => inFrameOf(side, field, { x: 47, y }))),
  centre: { x: 39, lastRow: LAST_ROW },
  rangeFinding: true,
  fixedOrder: false,
  teleportEndsFlight: true,
  tick,
};
