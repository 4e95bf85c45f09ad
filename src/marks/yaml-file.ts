// A YAML file that a person wrote. Each mistake in it is named with its line.
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod/mini';
import { UsageError } from '../common/errors.ts';
import { suggestion } from '../common/suggest.ts';
import { printable, shorten } from '../game/text.ts';

/** The keys and indexes that lead to a value. */
export type KeyPath = readonly PropertyKey[];

/** A map with only these keys. */
export const settings = <Shape extends z.core.$ZodShape>(wanted: string, shape: Shape) =>
  z.strictObject(shape, {
    error(issue) {
      if (issue.code !== 'unrecognized_keys') return wanted;
      const [[key], known] = [issue.keys, Object.keys(shape)];
      return `has no setting called ${printable(key)}.${suggestion(key, known) || ` It may have ${known.join(', ')}.`}`;
    },
  });

export class YamlFile {
  readonly value: unknown;
  readonly #path: string;
  readonly #lines = new LineCounter();
  readonly #document;

  constructor(path: string, text: string) {
    this.#path = printable(path);
    this.#document = parseDocument(text, {
      lineCounter: this.#lines,
      prettyErrors: false,
      logLevel: 'error',
    });
    const [mistake] = this.#document.errors;
    try {
      if (mistake) throw mistake;
      this.value = this.#document.toJS();
    } catch (error) {
      const place = this.#placeAt(mistake?.pos[0]);
      throw new UsageError(`${place}: this is not valid YAML. ${(error as Error).message}`);
    }
  }

  /** As `file:line`. */
  placeOf(keys: KeyPath): string {
    return this.#placeAt(this.#find(keys).offset);
  }

  mistake(keys: KeyPath, problem: string): UsageError {
    return new UsageError(`${this.placeOf(keys)}: ${problem}`);
  }

  /** Adds what was written there. */
  wrongValue(keys: KeyPath, demand: string): UsageError {
    const { node } = this.#find(keys);
    if (!isScalar(node) || node.value === null) return this.mistake(keys, demand);
    const quoted = node.type?.startsWith('QUOTE') ? ' in quotes' : '';
    return this.mistake(keys, `${demand}, not ${printable(shorten(String(node.value), 40))}${quoted}`);
  }

  /** The schema's messages say what a value must be. `nameOf` says what to call the value. */
  parse<Value>(schema: z.ZodMiniType<Value>, nameOf: (keys: KeyPath) => string): Value {
    const { data, error } = schema.safeParse(this.value);
    if (!error) return data as Value;
    // A misspelt key explains a missing one.
    const stray = error.issues.find((issue) => issue.code === 'unrecognized_keys');
    if (stray) throw this.mistake([...stray.path, stray.keys[0]], `${nameOf(stray.path)} ${stray.message}`);
    const [{ path, message }] = error.issues;
    if (!this.#find(path).isMissing) throw this.wrongValue(path, `${nameOf(path)} must be ${message}`);
    throw this.mistake(path, `${nameOf(path.slice(0, -1))} has no ${String(path.at(-1))}`);
  }

  /** A value is placed at its key, and one that is missing at its map. */
  #find(keys: KeyPath): { node: unknown; offset?: number; isMissing?: boolean } {
    const offsetOf = (written: unknown) => (isNode(written) ? written.range?.[0] : undefined);
    let node: unknown = this.#document.contents;
    let offset = offsetOf(node);
    for (const key of keys) {
      const pair = isMap(node) ? node.items.find((each) => String(each.key) === key) : undefined;
      const child = isSeq(node) ? node.items[Number(key)] : pair?.value;
      if (child === undefined) return { node, offset, isMissing: true };
      offset = offsetOf(pair?.key ?? child);
      node = isAlias(child) ? child.resolve(this.#document) : child;
    }
    return { node, offset };
  }

  #placeAt(offset = 0): string {
    return `${this.#path}:${this.#lines.linePos(offset).line}`;
  }
}
