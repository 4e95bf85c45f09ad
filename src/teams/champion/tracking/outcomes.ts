// Playing a hypothesis on by one tick of `tcl`. Each function uses up its hypothesis, and lists all that may follow.
import * as grid from '../frozen/grid.ts';
import { addChance, certainly, chanceOf, normalise } from './distribution.ts';
import { Habits, stepsBetween } from './habits.ts';
import { type Hypothesis, isBetweenSidelines, isOnField } from './hypothesis.ts';
import type { Sightings } from './sightings.ts';
import { ACTION_COUNT, KICK } from './tracker.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { bearing, STEP, xOf, yOf } = grid;

const KICK_SQUARES = 10;
/** About how often a touch that fails makes the ball jump, and the most rows that such a jump is followed for. */
const JUMP_CHANCE = 0.15;
const LONGEST_JUMP = 3;
/** A cell that another rival is thought to hold keeps a little of its chance, as that thought may be wrong. */
const EXCLUSION = 0.99;
const SOUTH = 4;

function keep(hypothesis: Hypothesis, outcomes: Hypothesis[]): void {
  if (hypothesis.weight > 0) outcomes.push(hypothesis);
}

/** A tick in which nobody moves the ball, which may be flying. */
export function leaveBall(hypothesis: Hypothesis, outcomes: Hypothesis[]): void {
  if (hypothesis.left > 0) {
    const stopped = hypothesis.moveBall(hypothesis.direction);
    hypothesis.left--;
    if (stopped) keep(stopped.withBallOn(stopped.ball, 1), outcomes);
  }
  keep(hypothesis, outcomes);
}

function failToTouch(hypothesis: Hypothesis, outcomes: Hypothesis[]): void {
  for (let rows = -LONGEST_JUMP; rows <= LONGEST_JUMP; rows++) {
    const cell = hypothesis.ball + rows * STEP[SOUTH];
    if (rows !== 0 && isBetweenSidelines(cell) && !hypothesis.isOurs(cell))
      keep(hypothesis.withBallOn(cell, JUMP_CHANCE / (2 << Math.abs(rows))), outcomes);
  }
  leaveBall(hypothesis.branch(1 - JUMP_CHANCE), outcomes);
}

/** The hypothesis itself becomes the outcome in which the touch works. The caller then moves the player. */
export function touchBall(
  hypothesis: Hypothesis,
  direction: number,
  isKick: boolean,
  outcomes: Hypothesis[],
): void {
  const blocked = hypothesis.moveBall(direction);
  if (blocked) failToTouch(blocked, outcomes);
  hypothesis.direction = direction;
  hypothesis.left = isKick ? KICK_SQUARES - 1 : 0;
  keep(hypothesis, outcomes);
}

function chanceOfNoOther({ rivals }: Hypothesis, rival: number, cell: number): number {
  let chance = 1;
  for (let other = 0; other < 4; other++)
    if (other !== rival) chance *= 1 - EXCLUSION * chanceOf(rivals[other], cell);
  return chance;
}

/** A rival's turn. Steps that the sightings deny are left out at once, which saves most of the work. */
export function playRival(
  hypothesis: Hypothesis,
  rival: number,
  sightings: Sightings,
  kickerFollows: boolean,
  outcomes: Hypothesis[],
): void {
  const { ball, rivals } = hypothesis;
  const before = rivals[rival];
  const after: number[] = [];
  const habits = new Habits(hypothesis, rival);
  for (let at = 0; at < before.length; at += 2) {
    const from = before[at] | 0;
    const toBall =
      stepsBetween(from, ball) === 1 ? bearing(xOf(ball) - xOf(from), yOf(ball) - yOf(from)) : -1;
    habits.standOn(from);
    for (let action = 0; action < ACTION_COUNT; action++) {
      if (action === toBall || (action === KICK && toBall >= 0)) {
        const touched = hypothesis.branch(before[at + 1] * habits.chanceOf(action));
        touched.rivals[rival] = certainly(from);
        touchBall(touched, toBall, action === KICK, outcomes);
        if (action !== KICK || kickerFollows) touched.rivals[rival] = certainly(ball);
        continue;
      }
      const ahead = action < KICK ? from + STEP[action] : from;
      const to = isOnField(ahead) && !hypothesis.isOurs(ahead) ? ahead : from;
      if (to !== ball && sightings.showRivalOn(to))
        addChance(
          after,
          to,
          before[at + 1] * habits.chanceOf(action) * chanceOfNoOther(hypothesis, rival, to),
        );
    }
  }
  if (after.length === 0) return;
  hypothesis.weight *= normalise(after);
  rivals[rival] = after;
  leaveBall(hypothesis, outcomes);
}
