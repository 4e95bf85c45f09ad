import { eventsOf, type GameEvent } from '../analysis/events.ts';
import { saveEvents } from '../files/events.ts';
import { openReplay } from '../files/replays.ts';
import type { Recording } from '../game/match.ts';
import { ticksOf } from '../game/playback.ts';
import type { GameResult } from '../game/result.ts';
import type { Tick } from '../game/tick.ts';

/** A saved game. Its ticks and events are worked out as they are asked for, so a game of any length fits. */
export interface Replay {
  readonly result: GameResult;
  eachTick(): Generator<Tick>;
  events(): Generator<GameEvent>;
  /** As CSV or JSON lines, by whether the name ends in .csv or .jsonl. */
  saveEvents(path: string): void;
}

/** Opens a file written by `play --save`, or throws an error that names the cause. */
export function readReplay(path: string): Replay {
  const recording: Recording = openReplay(path).recording;
  return {
    result: recording.result,
    eachTick: () => ticksOf(recording),
    events: () => eventsOf(recording),
    saveEvents: (out) => saveEvents(out, recording),
  };
}
