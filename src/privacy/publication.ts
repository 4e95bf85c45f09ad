// The one way from a run's results to what is published. Reports that are made from its output cannot name a student.
import { parse } from 'node:path';
import { byText } from '../common/names.ts';
import type { Admitted, Entry } from '../entries/admission.ts';
import type { Unplayed } from '../entries/class-folder.ts';
import type { GameRecord } from '../formats/journal.ts';
import type { Recording } from '../game/match.ts';
import type { Fault } from '../game/result.ts';
import type { Side } from '../game/team.ts';
import { tidyName } from '../game/text.ts';
import type { Runner } from '../judge/job.ts';
import type { Journal } from '../results/journal.ts';
import { Redactor } from './redactor.ts';

type Listed = Entry | Unplayed;
type Outcome = { readonly fault?: Fault; readonly gameOverFaults?: readonly Fault[] };

const byId = (a: { id: string }, b: { id: string }) => byText(a.id, b.id);

/** Aliases, or if names are to be shown, the students' names. Namesakes get their aliases too. */
function publicIds(all: readonly Listed[], showNames: boolean): Map<Listed, string> {
  const wanted = all.map(({ id, alias, students }) => {
    if (!alias || !showNames) return alias ?? id;
    return students?.map(({ name }) => name).join(' & ') || id;
  });
  return new Map(
    all.map((each, index) => {
      const isShared = wanted.indexOf(wanted[index]) !== wanted.lastIndexOf(wanted[index]);
      return [each, isShared && each.alias ? `${wanted[index]} (${each.alias})` : wanted[index]];
    }),
  );
}

export class Publication {
  /** Whether anything is kept back. If not, all that is given to it comes back as it is. */
  readonly hides: boolean;
  /** In the order of their public ids, since that of the private ones is the alphabetical order of the class. */
  readonly entries: readonly Entry[];
  /** Without those who handed in nothing. */
  readonly rejected: readonly Unplayed[];
  readonly #redactor: Redactor;
  readonly #ids: ReadonlyMap<Listed, string>;
  readonly #public: ReadonlyMap<Entry, Entry>;
  readonly #byPublicKey: ReadonlyMap<string, Entry>;
  /** A broken team gives the same message in thousands of games. */
  readonly #messages = new Map<string, string>();

  constructor({ entries, rejected }: Pick<Admitted, 'entries' | 'rejected'>, showNames = false) {
    const all = [...entries, ...rejected];
    const inOrder = <Item extends Listed>(items: Item[]) => (this.hides ? items.sort(byId) : items);
    this.hides = all.some(({ alias }) => alias);
    this.#redactor = new Redactor(
      all.flatMap(({ students = [] }) => students),
      showNames,
    );
    this.#ids = publicIds(all, showNames);
    this.#public = new Map(entries.map((entry) => [entry, this.#publish(entry)]));
    this.#byPublicKey = new Map(entries.map((entry) => [this.entry(entry).key, entry]));
    this.entries = inOrder([...this.#public.values()]);
    this.rejected = inOrder(
      rejected
        .filter(({ absent }) => !absent)
        .map((each) => ({ id: this.#ids.get(each) as string, message: this.text(each.message, each) })),
    );
  }

  entry(entry: Entry): Entry {
    return this.#public.get(entry) as Entry;
  }

  /** A message that these entries' files or code had a part in. */
  text(text: string, ...authors: Listed[]): string {
    if (!this.hides) return text;
    const key = JSON.stringify([text, ...authors.map(({ id }) => id)]);
    const redacted = this.#messages.get(key) ?? this.#redact(text, authors);
    this.#messages.set(key, redacted);
    return redacted;
  }

  /** The journal's games, by the keys of the public entries. */
  games(journal: Pick<Journal, 'game'>): Pick<Journal, 'game'> {
    if (!this.hides) return journal;
    // Reports tell games apart by their records, so each is made once.
    const made = new WeakMap<GameRecord, GameRecord>();
    return {
      game: (westKey, eastKey, pair) => {
        const [west, east] = [westKey, eastKey].map((key) => this.#byPublicKey.get(key) as Entry);
        const record = journal.game(west.key, east.key, pair);
        if (!record) return undefined;
        const published = made.get(record) ?? {
          ...this.#outcome(record, { west: [west], east: [east] }),
          west: westKey,
          east: eastKey,
        };
        made.set(record, published);
        return published;
      },
    };
  }

  /** Plays the public entries for their replays, which come back with no notes and with faults redacted. */
  runner(runner: Runner): Runner {
    if (!this.hides) return runner;
    const authorsOf = (id: string) => [...this.#public.keys()].filter(({ team }) => team.id === id);
    return {
      concurrency: runner.concurrency,
      close: () => runner.close(),
      play: async (jobs, ...rest) =>
        (await runner.play(jobs, ...rest)).map((recording, index): Recording => {
          const { west, east } = jobs[index];
          const result = this.#outcome(recording.result, {
            west: authorsOf(west.id),
            east: authorsOf(east.id),
          });
          return { ...recording, result, notes: [] };
        }),
    };
  }

  #redact(text: string, authors: readonly Listed[]): string {
    // A refusal for taking another entry's files ends with that entry's id.
    const named = [...this.#ids].find(([{ id }]) => text.endsWith(`the entry ${id}`));
    const [rest, ending] = named ? [text.slice(0, -named[0].id.length), named[1]] : [text, ''];
    const hidden = [...authors, ...(named ? [named[0]] : [])].filter(({ alias }) => alias);
    return this.#redactor.redact(rest, hidden) + ending;
  }

  #outcome<Game extends Outcome>(game: Game, authors: Record<Side, readonly Entry[]>): Game {
    const redact = (fault: Fault) => ({
      ...fault,
      message: this.text(fault.message, ...authors[fault.side]),
    });
    const { fault, gameOverFaults } = game;
    return {
      ...game,
      ...(fault && { fault: redact(fault) }),
      ...(gameOverFaults && { gameOverFaults: gameOverFaults.map(redact) }),
    };
  }

  #publish(entry: Entry): Entry {
    const { alias, label, team, copy, submitted } = entry;
    if (!alias) return entry;
    const id = this.#ids.get(entry) as string;
    const isFileName = [label, parse(label).name].some((name) => tidyName(name, '') === team.name);
    const name = isFileName || this.text(team.name, entry) !== team.name ? tidyName(id, alias) : team.name;
    return {
      id,
      label: alias,
      alias,
      seedLabel: label,
      // With the name in it, a replay that was kept under another name is not taken for this entry's.
      key: `${alias} ${team.hash} ${JSON.stringify([name, team.values])}`,
      source: copy,
      copy,
      submitted,
      team: { ...team, name, root: undefined, files: [], warnings: [] },
    };
  }
}
