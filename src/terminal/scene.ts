import type { Score } from '../game/engine.ts';
import { inFrameOf } from '../game/field.ts';
import type { Mark } from '../game/notebook.ts';
import type { Goal, Moment, Playback } from '../game/playback.ts';
import type { Position } from '../game/position.ts';
import type { Side, Square } from '../game/team.ts';

/** A kick covers ten squares in ten ticks, faster than the eye: the trail shows where it went. */
const TRAIL_TICKS = 32;

export interface Drawing {
  readonly side: Side;
  /** In the side's own frame. */
  readonly marks: readonly Mark[];
  /** Takes one of their squares to the real field. */
  place(square: Square): Square;
}

/** All that there is to see after some number of ticks. */
export interface TerminalScene {
  readonly moment: Moment;
  readonly position: Position;
  readonly score: Score;
  /** The squares that the ball has just left. `freshness` falls from 1 to 0 with their age. */
  readonly trail: readonly (Square & { readonly freshness: number })[];
  /** The goals so far. */
  readonly goals: readonly Goal[];
  /** The goal that the last tick scored, if it scored one. */
  readonly goal: Goal | undefined;
  readonly drawings: readonly Drawing[];
}

function trailBetween(playback: Playback, from: number, to: number): TerminalScene['trail'] {
  const trail = new Map<string, TerminalScene['trail'][number]>();
  for (let tick = Math.max(from, to - TRAIL_TICKS); tick < to; tick++) {
    const { ball } = playback.momentAt(tick).position;
    trail.set(`${ball.x},${ball.y}`, { ...ball, freshness: 1 - (to - tick) / (TRAIL_TICKS + 1) });
  }
  return [...trail.values()];
}

/** After a goal the game stands at the next kick-off, but the scene still has the ball in the net. */
export function terminalSceneAt(
  playback: Playback,
  tick: number,
  drawnSides: readonly Side[],
): TerminalScene {
  const goals = playback.goals.filter((goal) => goal.tick < tick);
  const goal = goals.at(-1)?.tick === tick - 1 ? goals.at(-1) : undefined;
  const kickOff = (goals.at(goal ? -2 : -1)?.tick ?? -1) + 1;
  const trail = trailBetween(playback, kickOff, tick);
  const lastPosition = goal && { ...playback.momentAt(goal.tick).position, ball: { x: goal.x, y: goal.y } };
  const moment = playback.momentAt(tick);
  const drawings = drawnSides.map((side) => ({
    side,
    marks: playback.marksAt(side, goal ? goal.tick : tick),
    place: (square: Square) => inFrameOf(side, playback.field, square),
  }));
  return {
    moment,
    position: lastPosition ?? moment.position,
    score: moment.score,
    trail,
    goals,
    goal,
    drawings,
  };
}
