// A YAML file that an instructor wrote, read so that each mistake is named with its line.
import { readFileSync, statSync } from 'node:fs';
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { UsageError } from '../common/errors.ts';
import { suggestion } from '../common/suggest.ts';
import { printable, shorten } from '../game/text.ts';

/** From 0 to 1, for a percentage with its sign. */
export function shareIn(text: string): number | undefined {
  const percent = /^\d+(\.\d+)? ?%$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  // Dividing by 100 could land just above the win rate that a team has exactly.
  return percent <= 100 ? Number(`${percent}e-2`) : undefined;
}

/** What turns a node into the value that it stands for, and into `file:line`. */
interface Source {
  follow(node: unknown): unknown;
  placeOf(node: unknown): string;
}

/** A value in the file. Each way of reading it throws a `UsageError` that names its line. */
export class YamlField {
  readonly name: string;
  readonly place: string;
  readonly #node: unknown;
  readonly #source: Source;

  constructor(name: string, node: unknown, source: Source, writtenAt = node) {
    this.name = name;
    this.place = source.placeOf(writtenAt);
    this.#node = source.follow(node);
    this.#source = source;
  }

  get isMap(): boolean {
    return isMap(this.#node);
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

  share(): number {
    const share = shareIn(String(this.#value));
    if (share === undefined) throw this.#mustBe('from 0% to 100%, with its % sign');
    return share;
  }

  items(name: string, wanted: string): YamlField[] {
    if (!isSeq(this.#node) || this.#node.items.length === 0) throw this.#mustBe(wanted);
    return this.#node.items.map((item) => new YamlField(name, item, this.#source));
  }

  /** With `known`, any other key is a mistake. */
  fields(wanted: string, known?: readonly string[]): Partial<Record<string, YamlField>> {
    if (!isMap(this.#node) || this.#node.items.length === 0) throw this.#mustBe(wanted);
    const fields = this.#node.items.map(
      ({ key, value }) => new YamlField(printable(String(key)), value, this.#source, key),
    );
    const stray = known && fields.find(({ name }) => !known.includes(name));
    if (stray) {
      const hint = suggestion(stray.name, known) || ` It may have ${known.join(', ')}.`;
      throw stray.mistake(`${this.name} has no setting called ${stray.name}.${hint}`);
    }
    return Object.fromEntries(fields.map((field) => [field.name, field]));
  }
}

/** `name` is what messages call the file, such as "the rubric". */
export function readYaml(path: string, name: string, mostBytes: number): YamlField {
  const refuse = (reason: string) => new UsageError(`cannot read ${name} ${printable(path)}: ${reason}`);
  if (statSync(path).size > mostBytes) throw refuse(`it is larger than ${mostBytes / 1e3} kB`);
  const text = new TextDecoder().decode(readFileSync(path));
  if (/[\0\ufffd]/.test(text)) throw refuse('it is not text in UTF-8. Save it as UTF-8.');

  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const placeAt = (offset: number) => `${printable(path)}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) throw new UsageError(`${placeAt(error.pos[0])}: this is not valid YAML. ${error.message}`);
  return new YamlField(name, document.contents, {
    follow: (node) => (isAlias(node) ? node.resolve(document) : node),
    placeOf: (node) => placeAt((isNode(node) && node.range?.[0]) || 0),
  });
}
