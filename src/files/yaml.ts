// Reads a YAML file that a person typed, so that each mistake names its line.
import { readFileSync, statSync } from 'node:fs';
import { type ErrorCode, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { UsageError } from '../common/errors.ts';
import { suggestion } from '../common/suggest.ts';
import { printable, shorten } from '../game/text.ts';

const ADVICE: Partial<Record<ErrorCode, string>> = {
  BLOCK_AS_IMPLICIT_KEY:
    '. Indent lines that belong together alike, and put text that has a colon in "quotes".',
  MULTILINE_IMPLICIT_KEY: '. Put a colon and an ordinary space after each key.',
  DUPLICATE_KEY: ': this one is written twice. Keep one, with the lines of both.',
};

const typedAs = (node: unknown): string => (isScalar(node) ? node.source : undefined) ?? String(node);

const rangeOf = (node: unknown) => (isNode(node) && node.range) || [0, 0];

/** What turns a node into the value that it stands for, and into `file:line`. */
interface Source {
  follow(node: unknown): unknown;
  placeOf(node: unknown): string;
}

/** A value in the file. Each way of reading it throws a `UsageError` that names its line. */
export class YamlField {
  readonly name: string;
  readonly place: string;
  /** Where its key starts and its value ends, in the text. */
  readonly span: readonly [number, number];
  /** Whether it is written once for several places, with & and *. */
  readonly isShared: boolean;
  readonly #node: unknown;
  readonly #source: Source;

  constructor(name: string, node: unknown, source: Source, writtenAt = node) {
    this.name = name;
    this.place = source.placeOf(writtenAt);
    this.#node = source.follow(node);
    this.#source = source;
    this.span = [rangeOf(writtenAt)[0], rangeOf(node ?? writtenAt)[1]];
    this.isShared = isNode(this.#node) && 'anchor' in this.#node && this.#node.anchor !== undefined;
  }

  get isMap(): boolean {
    return isMap(this.#node);
  }

  /** Whether it is a map in braces. */
  get isInBraces(): boolean {
    return isMap(this.#node) && this.#node.flow === true;
  }

  /** Whether nothing follows its key. */
  get isEmpty(): boolean {
    return !this.#node || this.#value === null;
  }

  get #value(): unknown {
    return isScalar(this.#node) ? this.#node.value : undefined;
  }

  mistake(problem: string): UsageError {
    return new UsageError(`${this.place}: ${problem}`);
  }

  #mustBe(wanted: string): UsageError {
    const value = this.#value ?? undefined;
    const isQuoted = isScalar(this.#node) && this.#node.type?.startsWith('QUOTE');
    const text = printable(shorten(String(value), 40));
    const given = value === undefined ? '' : `, not ${text}${isQuoted ? ' in quotes' : ''}`;
    return this.mistake(`${this.name} must be ${wanted}${given}`);
  }

  text(): string {
    const text = printable(String(this.#value ?? '')).trim();
    if (text === '') throw this.#mustBe('some text');
    return text;
  }

  /** `parse` is given the value as it was typed, so 007 is not 7, and returns undefined to refuse it. */
  parsed<Value>(wanted: string, parse: (typed: string) => Value | undefined): Value {
    const value = isScalar(this.#node) && !this.isEmpty ? parse(typedAs(this.#node).trim()) : undefined;
    if (value === undefined) throw this.#mustBe(wanted);
    return value;
  }

  oneOf<Choice>(choices: readonly Choice[]): Choice {
    const choice = choices.find((each) => each === this.#value);
    if (choice === undefined) throw this.#mustBe(choices.join(' or '));
    return choice;
  }

  number(wanted: string, fits: (value: number) => boolean): number {
    const value = this.#value;
    if (typeof value !== 'number' || !fits(value)) throw this.#mustBe(wanted);
    return value;
  }

  wholeNumber(least: number, most: number): number {
    const fits = (value: number) => Number.isInteger(value) && value >= least && value <= most;
    return this.number(`a whole number from ${least} to ${most}`, fits);
  }

  items(name: string, wanted: string): YamlField[] {
    if (!isSeq(this.#node) || this.#node.items.length === 0) throw this.#mustBe(wanted);
    return this.#node.items.map((item) => new YamlField(name, item, this.#source));
  }

  fields(wanted: string, known?: readonly string[]): Partial<Record<string, YamlField>> {
    return Object.fromEntries(this.fieldsInOrder(wanted, known).map((field) => [field.name, field]));
  }

  /** With `known`, any other key is a mistake. */
  fieldsInOrder(wanted: string, known?: readonly string[]): YamlField[] {
    if (!isMap(this.#node) || this.#node.items.length === 0) throw this.#mustBe(wanted);
    const fields = this.#node.items.map(
      ({ key, value }) => new YamlField(printable(typedAs(key)), value, this.#source, key),
    );
    const stray = known && fields.find(({ name }) => !known.includes(name));
    if (stray) {
      const hint = suggestion(stray.name, known) || ` It may have ${known.join(', ')}.`;
      throw stray.mistake(`${this.name} has no setting called ${stray.name}.${hint}`);
    }
    return fields;
  }
}

/** `name` is what messages call the file, such as "the rubric". A byte-order mark is kept. */
export function readYamlText(path: string, name: string, maxBytes: number): string {
  const refuse = (reason: string) => new UsageError(`cannot read ${name} ${printable(path)}: ${reason}`);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw refuse('there is no such file');
  if (stats.size > maxBytes) throw refuse(`it is larger than ${maxBytes / 1e3} kB`);
  const text = readFileSync(path, 'utf8');
  if (/[\0\ufffd]/.test(text)) throw refuse('it is not text in UTF-8. Save it as UTF-8.');
  // The parser would take a file whose lines end in CR for one comment.
  return text.replace(/\r(?!\n)/g, '\n');
}

/** The whole of a file's text as one field. */
export function parseYaml(text: string, path: string, name: string): YamlField {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    uniqueKeys: (a, b) => typedAs(a) === typedAs(b),
  });
  const placeAt = (offset: number) => `${printable(path)}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) {
    const problem = `this is not valid YAML. ${error.message}${ADVICE[error.code] ?? ''}`;
    throw new UsageError(`${placeAt(error.pos[0])}: ${problem}`);
  }
  return new YamlField(name, document.contents, {
    follow: (node) => (isAlias(node) ? node.resolve(document) : node),
    placeOf: (node) => placeAt(rangeOf(node)[0]),
  });
}
