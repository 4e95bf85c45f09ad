import { extname } from 'node:path';
import { eventsOf, type GameEvent } from '../analysis/events.ts';
import { saveEvents } from '../files/events.ts';
import { checkOutput, writeOutput } from '../files/output.ts';
import { openReplay, saveReplay } from '../files/replays.ts';
import { writeReplay } from '../formats/replay.ts';
import type { Recording } from '../game/match.ts';
import { ticksOf } from '../game/playback.ts';
import type { GameResult } from '../game/result.ts';
import type { Tick } from '../game/tick.ts';
import { replayPage } from '../pages/viewer.ts';
import { REPLAY } from './operations.ts';
import { checkOptions, type OptionsOf } from './schema.ts';

type Exports = Pick<OptionsOf<typeof REPLAY>, 'html' | 'events' | 'tick'>;

/** A saved game. Its ticks and events are worked out as they are asked for, so a game of any length fits. */
export interface Replay {
  readonly result: GameResult;
  eachTick(): Generator<Tick>;
  events(): Generator<GameEvent>;
  /** As a web page if the name ends in .html, or else as a replay file. */
  save(path: string): void;
  /** As CSV or JSON lines, by whether the name ends in .csv or .jsonl. */
  saveEvents(path: string): void;
}

/** Throws if the page or the events would replace an input, each other, or a file of another kind. */
export function checkExports({ html, events }: Exports, inputs: readonly string[]): void {
  if (events !== undefined) checkOutput(events, 'events', inputs);
  if (html !== undefined) checkOutput(html, 'page', [...inputs, ...(events === undefined ? [] : [events])]);
}

export function exportGame(recording: Recording, options: Exports, inputs: readonly string[]): void {
  const { html, events, tick } = options;
  checkExports(options, inputs);
  if (events !== undefined) saveEvents(events, recording);
  if (html !== undefined) writeOutput(html, replayPage(writeReplay(recording), tick));
}

/** `inputs` has the file from which it was read, if there is one. */
export function replayOf(recording: Recording, inputs: readonly string[] = []): Replay {
  return {
    result: recording.result,
    eachTick: () => ticksOf(recording),
    events: () => eventsOf(recording),
    save(path) {
      if (extname(path).toLowerCase() === '.html') return exportGame(recording, { html: path }, inputs);
      checkOutput(path, 'replay', inputs);
      saveReplay(path, recording);
    },
    saveEvents: (events) => exportGame(recording, checkOptions(REPLAY, { events }, 'node'), inputs),
  };
}

/** Opens a file written by `play --save`, or throws an error that names the cause. */
export const loadReplay = (path: string): Replay => replayOf(openReplay(path).recording, [path]);
