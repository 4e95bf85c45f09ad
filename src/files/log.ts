// The append-only log under every journal: a header line with its format and version, and then a record a line.
import { appendFileSync, closeSync, fsyncSync, openSync, readFileSync, truncateSync } from 'node:fs';
import { UsageError } from '../common/errors.ts';
import type { LogFormat } from '../formats/journal.ts';
import { parseJson } from '../formats/json.ts';
import { checkShape } from '../formats/shapes.ts';
import { describeValue } from '../game/text.ts';
import { writeOutput } from './output.ts';

const SYNC_EVERY_MS = 2000;
const NEWLINE = 10;

const lineOf = (value: object) => `${JSON.stringify(value)}\n`;

/** A file of an earlier version is left as it is until a record is added, and is then rewritten whole. */
export class Log<Header extends object, Line extends object> {
  /** Undefined until it is started. */
  header: Header | undefined;
  /** The records that the file held when it was opened, as the newest version has them. */
  readonly stored: Line[] = [];
  readonly path: string;
  readonly #format: LogFormat<Header, Line>;
  #version: number;
  #descriptor: number | undefined;
  /** What the end of the file needs before the next line is added. */
  #mend: (() => void) | undefined;
  #syncedAt = performance.now();

  /** Makes the file if there is none. Throws a `UsageError` if it holds something else. */
  constructor(path: string, format: LogFormat<Header, Line>) {
    this.path = path;
    this.#format = format;
    this.#version = format.version;
    this.#read(readFileSync(path, { flag: 'a+' }));
  }

  get isOutdated(): boolean {
    return this.#version < this.#format.version;
  }

  /** Replaces all that the file held. */
  start(header: Header): void {
    this.header = header;
    this.stored.length = 0;
    this.#rewrite();
  }

  add(records: readonly Line[]): void {
    if (records.length === 0) return;
    if (this.isOutdated) this.#rewrite();
    this.#mend?.();
    this.#mend = undefined;
    this.#descriptor ??= openSync(this.path, 'a');
    appendFileSync(this.#descriptor, records.map(lineOf).join(''));
    if (performance.now() - this.#syncedAt < SYNC_EVERY_MS) return;
    fsyncSync(this.#descriptor);
    this.#syncedAt = performance.now();
  }

  close(): void {
    const descriptor = this.#descriptor;
    if (descriptor === undefined) return;
    this.#descriptor = undefined;
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }

  #rewrite(): void {
    const { format, version } = this.#format;
    this.close();
    writeOutput(this.path, [{ format, version, ...this.header }, ...this.stored].map(lineOf));
    this.#version = version;
    this.#mend = undefined;
  }

  #read(bytes: Buffer): void {
    const decoder = new TextDecoder();
    for (let start = 0, number = 1; start < bytes.length; number++) {
      const newline = bytes.indexOf(NEWLINE, start);
      const end = newline < 0 ? bytes.length : newline;
      const text = decoder.decode(bytes.subarray(start, end));
      const json = parseJson(text);
      if (newline < 0 && json === undefined && this.#couldBeTorn(text)) {
        // A kill or a full disk tore this line. Its games are played again.
        this.#mend = () => truncateSync(this.path, start);
        return;
      }
      if (newline < 0) this.#mend = () => appendFileSync(this.path, '\n');
      start = end + 1;
      if (text.trim() === '') continue;
      if (this.header) this.#readRecord(json, number, this.header);
      else this.#readHeader(json, number);
    }
  }

  /** Neither somebody else's file nor many lines with other line ends must be taken for one torn line. */
  #couldBeTorn(text: string): boolean {
    if (text.includes('\r')) return false;
    const opening = JSON.stringify({ format: this.#format.format }).slice(0, -1);
    return this.header !== undefined || opening.startsWith(text.slice(0, opening.length));
  }

  #readHeader(json: unknown, number: number): void {
    const { format, name, version: newest, headerSchema } = this.#format;
    const found = (json ?? {}) as { format?: unknown; version: number };
    if (found.format !== format) throw this.#refusal(`it is not the journal of a gridsoccer ${name}`);
    if (!Number.isInteger(found.version) || found.version < 1 || found.version > newest)
      throw this.#refusal(
        `its format is version ${describeValue(found.version)}, and this gridsoccer reads versions 1 to ${newest}`,
      );
    const { data, problem } = checkShape(headerSchema, json);
    if (!data) throw this.#refusal(`line ${number} is damaged (${problem})`);
    this.header = data;
    this.#version = found.version;
  }

  #readRecord(json: unknown, number: number, header: Header): void {
    const { recordSchema, contradictionIn, migrate, skipsDamagedLines } = this.#format;
    const { data, problem } = checkShape(recordSchema, json);
    const cause = json === undefined ? 'not valid JSON' : data ? contradictionIn?.(data, header) : problem;
    if (data && !cause) this.stored.push(this.isOutdated ? migrate(data) : data);
    else if (!skipsDamagedLines)
      throw this.#refusal(
        `line ${number} is damaged (${cause}). Delete that line, and its game is played again.`,
      );
  }

  #refusal(reason: string): UsageError {
    return new UsageError(`cannot resume from ${this.path}: ${reason}`);
  }
}
