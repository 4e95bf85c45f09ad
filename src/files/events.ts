// Writes events as CSV or as JSON lines, a few at a time, so that a run of any length stays small.
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { EVENT_FIELDS, eventsOf } from '../analysis/events.ts';
import { UsageError, writing } from '../common/errors.ts';
import type { Recording } from '../game/match.ts';
import type { Side } from '../game/team.ts';

const EVENTS_PER_WRITE = 4096;
const EXTENSIONS = ['.csv', '.jsonl'];

export function checkEventPath(path: string): void {
  if (!EXTENSIONS.includes(extname(path).toLowerCase()))
    throw new UsageError(`cannot write the events to ${path}: its name must end in .csv or .jsonl`);
}

class EventFile {
  readonly #path: string;
  /** Only for CSV. */
  readonly #columns: string[] | undefined;
  readonly #descriptor: number;

  constructor(path: string, columns: string[]) {
    checkEventPath(path);
    this.#path = path;
    this.#columns = extname(path).toLowerCase() === '.csv' ? columns : undefined;
    this.#descriptor = writing('the events', path, () => openSync(path, 'w'));
    if (this.#columns) this.#write(stringify([columns]));
  }

  add(events: Iterable<object>): void {
    const waiting: object[] = [];
    for (const event of events) if (waiting.push(event) === EVENTS_PER_WRITE) this.#flush(waiting.splice(0));
    this.#flush(waiting);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #flush(events: object[]): void {
    const columns = this.#columns;
    this.#write(
      columns ? stringify(events, { columns }) : events.map((event) => `${JSON.stringify(event)}\n`).join(''),
    );
  }

  #write(text: string): void {
    writing('the events', this.#path, () => writeFileSync(this.#descriptor, text));
  }
}

/** Writes one game's events. */
export function saveEvents(path: string, recording: Recording): void {
  const file = new EventFile(path, EVENT_FIELDS);
  try {
    file.add(eventsOf(recording));
  } finally {
    file.close();
  }
}

/** The events of a run of games between teams A and B. */
export class RunEvents {
  readonly #open: () => EventFile;
  #file: EventFile;

  constructor(path: string) {
    this.#open = () => new EventFile(path, ['game', 'seed', 'team', ...EVENT_FIELDS]);
    this.#file = this.#open();
  }

  /** Game 0 empties the file, since a run may have to start again. */
  add(recording: Recording, sideOfA: Side, game: number): void {
    if (game === 0) {
      const emptied = this.#open();
      this.#file.close();
      this.#file = emptied;
    }
    const { seed } = recording.result;
    function* labelled() {
      for (const event of eventsOf(recording))
        yield { game, seed, team: event.side === sideOfA ? 'a' : 'b', ...event };
    }
    this.#file.add(labelled());
  }

  close(): void {
    this.#file.close();
  }
}
