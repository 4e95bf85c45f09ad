// Tracking under `tcl`. The ball and the rivals are followed together, as each tells of the other: a kick shows
// just where the kicker stands, and a ball that flies on shows that its way is clear.
import type { Setup, Square, View } from 'gridsoccer';
import * as grid from '../frozen/grid.ts';
import { kickOffSeenFrom } from '../frozen/ground.ts';
import type { Spot } from '../frozen/rivals.ts';
import type { Senses } from '../frozen/senses.ts';
import { type Distribution, likeliestCell, normalise } from './distribution.ts';
import { stepsBetween } from './habits.ts';
import { HEIGHT, Hypothesis, isInPlay, WIDTH } from './hypothesis.ts';
import { leaveBall, playRival, touchBall } from './outcomes.ts';
import { cellsWhere, Sightings } from './sightings.ts';
import { KICK, type Tracker } from './tracker.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { cellAt, STEP, xOf, yOf } = grid;

const TELEPORT_TICKS = 3000;
const CENTRE_COLUMN = Array.from({ length: HEIGHT - 2 }, (_, row) => cellAt((WIDTH - 1) / 2, row + 1));
/** A hypothesis less likely than this is not worth its time. If it was the true one, we search afresh. */
const LEAST_WEIGHT = 1e-3;
/** A ball that is lost has most often jumped along its column. */
const SAME_COLUMN_ODDS = 10;

const cellOf = ({ x, y }: Square): number => cellAt(x, y);
const withBallAtCentre = (hypothesis: Hypothesis) =>
  CENTRE_COLUMN.map((cell) => hypothesis.withBallOn(cell, 1));

function kickOff(view: View, setup: Setup): Hypothesis {
  const { ours, theirs } = kickOffSeenFrom(view, setup);
  // Which side leads the cycle is not told, so after our first player comes their first or second.
  const rivals = theirs.map((square, rival) => [cellOf(square), 0.5, cellOf(theirs[(rival + 1) & 3]), 0.5]);
  return new Hypothesis(CENTRE_COLUMN[HEIGHT >> 1], 1, ours.map(cellOf), rivals);
}

function nearness(one: number, other: number): number {
  const gap = 1 + stepsBetween(one, other);
  return 1 / (gap * gap * gap);
}

/** For a drill, or after a long jump: anything may be on any sighted cell, and most likely near where it was. */
function searchAfresh(last: Hypothesis, outcomes: readonly Hypothesis[], sightings: Sightings): Hypothesis[] {
  const [best] = outcomes.filter((each) => each.weight > 0).sort((one, other) => other.weight - one.weight);
  const found = new Hypothesis(
    last.ball,
    last.weight,
    last.squad,
    best?.rivals ?? spreadRivals(last, sightings),
  );
  if (!best) sightings.narrow(found);
  const chanceOn = (cell: number) =>
    nearness(cell, last.ball) * (xOf(cell) === xOf(last.ball) ? SAME_COLUMN_ODDS : 1);
  const cells = cellsWhere((cell) => isInPlay(cell) && sightings.showBallOn(cell));
  return cells.map((cell) => found.withBallOn(cell, chanceOn(cell)));
}

function spreadRivals(last: Hypothesis, sightings: Sightings): Distribution[] {
  const sighted = cellsWhere((cell) => sightings.showRivalOn(cell));
  return last.rivals.map(likeliestCell).map((near) => {
    const spread = sighted.flatMap((cell) => [cell, nearness(cell, near)]);
    normalise(spread);
    return spread;
  });
}

/** Joins those that are alike and drops the unlikely. The weights then add up to about 1, heaviest first. */
function merge(outcomes: readonly Hypothesis[]): Hypothesis[] {
  const merged: Hypothesis[] = [];
  let total = 0;
  for (const outcome of outcomes) {
    total += outcome.weight;
    const like = merged.find((each) => each.isLike(outcome));
    if (like) like.absorb(outcome);
    else merged.push(outcome);
  }
  for (const each of merged) each.weight /= total;
  if (merged.length === 1) return merged;
  return merged.filter(({ weight }) => weight > LEAST_WEIGHT).sort((one, other) => other.weight - one.weight);
}

function moveTo(spot: Spot, cell: number): void {
  spot.x = xOf(cell);
  spot.y = yOf(cell);
}

export function tclTracker(setup: Setup): Tracker {
  const { kickerFollows } = setup;
  const team = () => [0, 1, 2, 3].map(() => ({ x: 0, y: 0 }));
  const estimate = {
    squad: team(),
    rivals: team(),
    ball: { x: 0, y: 0, direction: 0, left: 0 },
    certainty: 0,
  };
  let hypotheses: Hypothesis[] = [];

  /** A player's own square shows whether its last push worked. */
  function keepThoseWith({ me, x, y }: Senses): void {
    const cell = cellAt(x, y);
    if (hypotheses.some(({ squad }) => squad[me] === cell))
      hypotheses = hypotheses.filter(({ squad }) => squad[me] === cell);
    else for (const each of hypotheses) each.squad = each.squad.with(me, cell);
  }

  function follow({ me, tick }: Senses, sightings: Sightings): void {
    const last = hypotheses[0].branch(1);
    const outcomes = tick === 0 ? hypotheses : [];
    if (tick > 0)
      for (const each of hypotheses) playRival(each, (me + 3) & 3, sightings, kickerFollows, outcomes);
    // We are on turn every other tick, so our first sight of anything is at its tick or the next.
    const moved = tick % TELEPORT_TICKS < 2 ? outcomes.flatMap(withBallAtCentre) : outcomes;
    const agreeing: Hypothesis[] = [];
    for (const outcome of moved) {
      if (!sightings.showBallOn(outcome.ball)) continue;
      sightings.narrow(outcome);
      if (outcome.weight > 0) agreeing.push(outcome);
    }
    if (agreeing.length === 0) for (const outcome of outcomes) sightings.narrow(outcome);
    hypotheses = merge(agreeing.length > 0 ? agreeing : searchAfresh(last, outcomes, sightings));
  }

  function settleOn({ ball, direction, left, weight, squad, rivals }: Hypothesis): void {
    for (let player = 0; player < 4; player++) {
      moveTo(estimate.squad[player], squad[player]);
      moveTo(estimate.rivals[player], likeliestCell(rivals[player]));
    }
    moveTo(estimate.ball, ball);
    estimate.ball.direction = left > 0 ? direction : 0;
    estimate.ball.left = left;
    estimate.certainty = weight;
  }

  return {
    look(view, senses) {
      if (senses.tick < 2 || hypotheses.length === 0) hypotheses = [kickOff(view, setup)];
      keepThoseWith(senses);
      follow(senses, new Sightings(view, senses));
      settleOn(hypotheses[0]);
      return estimate;
    },
    forEachBall(visit) {
      for (const { ball, weight } of hypotheses) visit(ball, weight);
    },
    note(action, { me, around, ballDirection, ballDistance }) {
      const isKick = action === KICK && ballDistance === 1;
      const outcomes: Hypothesis[] = [];
      for (const each of hypotheses) {
        const next = each.branch(1);
        if (isKick || around[action] === 'ball') {
          touchBall(next, ballDirection, isKick, outcomes);
          if (!isKick || kickerFollows) next.squad = next.squad.with(me, each.ball);
          continue;
        }
        if (around[action] === 'empty') next.squad = next.squad.with(me, next.squad[me] + STEP[action]);
        leaveBall(next, outcomes);
      }
      // With none we have scored, or else the next view shows what we missed.
      if (outcomes.length > 0) hypotheses = outcomes;
    },
  };
}
