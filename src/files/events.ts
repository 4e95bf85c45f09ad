// Writes events as CSV or as JSON lines, a few at a time, so that a run of any length stays small.
import { extname } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { EVENT_FIELDS, eventsOf } from '../analysis/events.ts';
import type { Recording } from '../game/match.ts';
import type { Side } from '../game/team.ts';
import { OutputFile, writeOutput } from './output.ts';

const EVENTS_PER_WRITE = 4096;
const RUN_FIELDS = ['game', 'seed', 'team', ...EVENT_FIELDS];

function* textOf(events: Iterable<object>, path: string, columns: string[], header: boolean) {
  const isCsv = extname(path).toLowerCase() === '.csv';
  const lines = (some: object[]) =>
    isCsv ? stringify(some, { columns }) : some.map((event) => `${JSON.stringify(event)}\n`).join('');
  if (isCsv && header) yield stringify([columns]);
  const waiting: object[] = [];
  for (const event of events) if (waiting.push(event) === EVENTS_PER_WRITE) yield lines(waiting.splice(0));
  yield lines(waiting);
}

/** Writes one game's events. */
export function saveEvents(path: string, recording: Recording): void {
  writeOutput(path, textOf(eventsOf(recording), path, EVENT_FIELDS, true));
}

/** The events of a run of games between teams A and B. Until `commit`, the earlier file stays whole. */
export class RunEvents extends OutputFile {
  add(recording: Recording, sideOfA: Side, game: number): void {
    const { seed } = recording.result;
    function* labelled() {
      for (const event of eventsOf(recording))
        yield { game, seed, team: event.side === sideOfA ? 'a' : 'b', ...event };
    }
    for (const piece of textOf(labelled(), this.path, RUN_FIELDS, game === 0)) this.write(piece);
  }
}
