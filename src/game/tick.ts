import { ACTIONS, type Action } from './directions.ts';
import type { Engine, Score } from './engine.ts';
import type { Position } from './position.ts';
import type { Step } from './step.ts';
import type { View } from './team.ts';

/** A game after `tick` ticks. It is a copy, and may be kept. */
export interface Snapshot {
  readonly tick: number;
  readonly position: Position;
  readonly score: Score;
  /** What the player on turn sensed, in its own frame. */
  readonly view: View;
}

/** The game before a tick, what the player on turn answered in its own frame, and what came of it. */
export interface Tick extends Snapshot {
  readonly action: Action;
  readonly step: Step;
}

export function snapshotOf(game: Engine): Snapshot {
  const view = game.observe();
  return {
    tick: game.ticks,
    position: game.position,
    score: game.score,
    view: { ...view, around: { ...view.around }, opponents: view.opponents && [...view.opponents] },
  };
}

export function playTick(game: Engine, action: number): Tick {
  return { ...snapshotOf(game), action: ACTIONS[action], step: game.play(action) };
}
