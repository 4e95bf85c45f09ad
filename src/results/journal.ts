import { appendFileSync, closeSync, fsyncSync, openSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { writeWhole } from '../files/output.ts';
import {
  contradictionIn,
  FORMATS,
  type GameRecord,
  type Header,
  headerSchema,
  JOURNAL,
  type JournalKind,
  type JournalRecord,
  type RoundRecord,
  type Ruling,
  recordSchema,
  VERSIONS,
  versionFor,
} from '../formats/journal.ts';
import { parseJson } from '../formats/json.ts';
import { checkShape } from '../formats/shapes.ts';
import { describeValue } from '../game/text.ts';

const SYNC_EVERY_MS = 2000;
const NEWLINE = 10;

/** Somebody else's file must not be taken for a journal that was torn in its first line. */
function couldBeginHeader(text: string, kind: JournalKind): boolean {
  const opening = JSON.stringify({ format: FORMATS[kind] }).slice(0, -1);
  return opening.startsWith(text.slice(0, opening.length));
}

/** The record of a tournament or a grading: a header, and then games and rulings, added at the end. */
export class Journal {
  readonly path: string;
  readonly #kind: JournalKind;
  /** Undefined until the tournament is started. */
  header: Header | undefined;
  gamesPerPairing: number | undefined;
  /** Of a Swiss tournament: how many rounds were asked for, and those that have been drawn. */
  rounds: number | undefined;
  readonly drawn: RoundRecord[] = [];
  readonly rulings: Ruling[] = [];
  readonly violations: GameRecord[] = [];
  /** By the two keys, west first, and then by pair. */
  readonly #games = new Map<string, GameRecord[]>();
  #file: number;
  /** What the end of the file needs before the next line is added. */
  #mend: (() => void) | undefined;
  #syncedAt = performance.now();

  constructor(folder: string, kind: JournalKind = 'tournament') {
    this.#kind = kind;
    this.path = join(folder, JOURNAL);
    this.#file = openSync(this.path, 'a');
    try {
      this.#read(readFileSync(this.path));
    } catch (error) {
      closeSync(this.#file);
      throw error;
    }
  }

  game(west: string, east: string, pair: number): GameRecord | undefined {
    return this.#games.get(`${west}\n${east}`)?.[pair];
  }

  start(terms: Omit<Header, 'format' | 'version'>): void {
    const header = { format: FORMATS[this.#kind], version: versionFor(terms), ...terms } as const;
    this.#write([header]);
    this.header = header;
  }

  add(records: readonly JournalRecord[]): void {
    this.#write(records);
    for (const record of records) this.#remember(record);
  }

  /** Takes out these entries' games that may have been batched, by writing the file again, and returns them. */
  dropBatchedGames(keys: readonly string[]): GameRecord[] {
    const isDropped = (game: GameRecord | undefined) =>
      game?.batched && (keys.includes(game.west) || keys.includes(game.east));
    const dropped = keys.length === 0 ? [] : [...this.#games.values()].flat().filter(isDropped);
    if (dropped.length === 0) return dropped;
    this.#write([]);
    const lines = new TextDecoder().decode(readFileSync(this.path)).split(/(?<=\n)/);
    closeSync(this.#file);
    try {
      writeWhole(this.path, [lines.filter((line) => !isDropped(parseJson(line) as GameRecord)).join('')]);
    } finally {
      this.#file = openSync(this.path, 'a');
    }
    for (const { west, east, pair } of dropped) delete this.#games.get(`${west}\n${east}`)?.[pair];
    return dropped;
  }

  close(): void {
    try {
      fsyncSync(this.#file);
    } finally {
      closeSync(this.#file);
    }
  }

  #write(lines: readonly object[]): void {
    this.#mend?.();
    this.#mend = undefined;
    appendFileSync(this.#file, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    if (performance.now() - this.#syncedAt < SYNC_EVERY_MS) return;
    fsyncSync(this.#file);
    this.#syncedAt = performance.now();
  }

  #remember(record: JournalRecord): void {
    if (record.type === 'game') this.#rememberGame(record);
    else if (record.type === 'length') this.gamesPerPairing = record.games;
    else if (record.type === 'rounds') this.rounds = record.rounds;
    else if (record.type === 'round') this.drawn.push(record);
    else this.rulings.push(record);
  }

  #rememberGame(record: GameRecord): void {
    const pairing = `${record.west}\n${record.east}`;
    const games = this.#games.get(pairing) ?? [];
    this.#games.set(pairing, games);
    if (games[record.pair]) return;
    games[record.pair] = record;
    if (record.fault?.kind === 'violation') this.violations.push(record);
  }

  #read(bytes: Buffer): void {
    const decoder = new TextDecoder();
    for (let start = 0, number = 1; start < bytes.length; number++) {
      const end = bytes.indexOf(NEWLINE, start);
      const line = decoder.decode(bytes.subarray(start, end < 0 ? undefined : end));
      const json = parseJson(line);
      if (end < 0 && json === undefined && (this.header || couldBeginHeader(line, this.#kind))) {
        // A kill or a full disk tore this line. Its game is played again.
        this.#mend = () => truncateSync(this.path, start);
        return;
      }
      if (line.trim() !== '') this.#readLine(json, number);
      if (end < 0) {
        this.#mend = () => appendFileSync(this.#file, '\n');
        return;
      }
      start = end + 1;
    }
  }

  #readLine(json: unknown, number: number): void {
    const refuse = (reason: string) => new UsageError(`cannot resume from ${this.path}: ${reason}`);
    if (this.header) {
      const { data, problem } = checkShape(recordSchema, json);
      const cause = json === undefined ? 'not valid JSON' : (problem ?? contradictionIn(data, this.header));
      if (!data || cause)
        throw refuse(`line ${number} is damaged (${cause}). Delete that line, and its game is played again.`);
      this.#remember(data);
      return;
    }
    const { format, version } = (json ?? {}) as Partial<Header>;
    if (format !== FORMATS[this.#kind])
      throw refuse(`it is not the journal of a gridsoccer ${this.#kind}. Give another --out.`);
    if (!VERSIONS.some((known) => known === version))
      throw refuse(
        `its format is version ${describeValue(version)}, and this gridsoccer reads versions ${VERSIONS.join(' and ')}`,
      );
    const { data, problem } = checkShape(headerSchema, json);
    if (!data) throw refuse(`line ${number} is damaged (${problem})`);
    if (version !== versionFor(data))
      throw refuse(`line ${number} is damaged (version 2 is that of Swiss tournaments, and of no others)`);
    this.header = data;
  }
}
