// The pairs of games that a run has played. The search is seeded, so a run that resumes asks for the same
// pairs again, and finds them here. docs/tuning.md describes the format.
import { appendFileSync, closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod/mini';
import { UsageError } from '../common/errors.ts';
import { parseJson } from '../formats/json.ts';
import { checkShape, outcomeShape, settingsShape, valuesSchema, wholeNumber } from '../formats/shapes.ts';
import { describeValue } from '../game/text.ts';

const FORMAT = 'gridsoccer-tuning';
const VERSION = 1;

const limit = wholeNumber(1);
/** All that a pair's results depend on, besides what is in its own line. */
const termsSchema = z.object({
  ...settingsShape,
  limits: z.object({ turnMs: limit, loadMs: limit, averageMs: limit, memoryMb: limit }),
  /** The hashes of the teams' files. */
  team: z.string(),
  opponents: z.array(z.object({ hash: z.string(), params: z.optional(valuesSchema) })),
});

const gameSchema = z.object({
  score: z.object({ west: wholeNumber(0), east: wholeNumber(0) }),
  ...outcomeShape,
});
const pairSchema = z.object({
  params: valuesSchema,
  /** Its place in the list of opponents, from 0. */
  opponent: wholeNumber(0),
  seed: settingsShape.seed,
  /** With the team as west, and as east. */
  games: z.tuple([gameSchema, gameSchema]),
});

export type Terms = z.infer<typeof termsSchema>;
export type PlayedPair = z.infer<typeof pairSchema>;
export type WantedPair = Omit<PlayedPair, 'games'>;

const keyOf = ({ params, opponent, seed }: WantedPair) => JSON.stringify([params, opponent, seed]);

const CHANGES: Readonly<Record<keyof Terms, string>> = {
  team: 'another version of the team',
  opponents: 'other opponents',
  rules: 'other rules',
  kickerFollows: 'another rule for kickers',
  points: 'another number of points',
  seed: 'another seed',
  limits: 'other limits',
};

/** What a journal's games were played with that differs from these terms, as a phrase. */
export function differenceBetween(kept: Terms, asked: Terms): string | undefined {
  const now = termsSchema.parse(asked);
  const names = Object.keys(CHANGES) as (keyof Terms)[];
  const changed = names.find((name) => JSON.stringify(kept[name]) !== JSON.stringify(now[name]));
  return changed && CHANGES[changed];
}

export class Journal {
  readonly path: string;
  /** Undefined until a run is started in it. */
  terms: Terms | undefined;
  readonly #pairs = new Map<string, PlayedPair>();
  #file: number | undefined;
  #endsInMidLine = false;

  /** Throws a `UsageError` if the file holds something else. */
  constructor(path: string) {
    this.path = path;
    const text = existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : '';
    if (text.trim() === '') return;
    const [header, ...lines] = text.split('\n');
    this.terms = this.#termsIn(parseJson(header));
    this.#endsInMidLine = !text.endsWith('\n');
    // A line that a kill has torn, or that is damaged, is passed over, and its games are played again.
    for (const line of lines) {
      const { data } = checkShape(pairSchema, parseJson(line));
      if (data) this.#pairs.set(keyOf(data), data);
    }
  }

  get games(): number {
    return 2 * this.#pairs.size;
  }

  /** Forgets all that it held. */
  start(terms: Terms): void {
    this.remove();
    this.terms = terms;
    this.#write([{ format: FORMAT, version: VERSION, ...terms }]);
  }

  /** Only what earlier runs played, since one run never asks for a pair twice. */
  find(pair: WantedPair): PlayedPair | undefined {
    return this.#pairs.get(keyOf(pair));
  }

  add(pairs: readonly PlayedPair[]): void {
    if (pairs.length > 0) this.#write(pairs);
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  remove(): void {
    this.close();
    rmSync(this.path, { force: true });
    this.#pairs.clear();
    this.#endsInMidLine = false;
  }

  #write(lines: readonly object[]): void {
    if (this.#file === undefined) mkdirSync(dirname(this.path), { recursive: true });
    this.#file ??= openSync(this.path, 'a');
    const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
    appendFileSync(this.#file, this.#endsInMidLine ? `\n${text}` : text);
    this.#endsInMidLine = false;
  }

  #termsIn(header: unknown): Terms {
    const refuse = (reason: string) => new UsageError(`cannot resume from ${this.path}: ${reason}`);
    const { format, version } = (header ?? {}) as { format?: unknown; version?: unknown };
    if (format !== FORMAT) throw refuse('it is not the journal of a gridsoccer tune');
    if (version !== VERSION)
      throw refuse(
        `its format is version ${describeValue(version)}, and this gridsoccer reads version ${VERSION}`,
      );
    const { data, problem } = checkShape(termsSchema, header);
    if (!data) throw refuse(`line 1 is damaged (${problem})`);
    return data;
  }
}
