import { drawSeed, MAX_SEED } from './chance.ts';
import type { Rules } from './team.ts';

export const RULES: readonly Rules[] = ['tcl', 'classic'];
export const MAX_POINTS = 100_000;
export const DEFAULT_RULES: Rules = 'tcl';
export const DEFAULT_POINTS = 7;

/** With the two teams, these settle a game. */
export interface Settings {
  readonly rules: Rules;
  /** Under `tcl` only: a kicker follows into the square that the ball left. */
  readonly kickerFollows: boolean;
  /** From 0 to 2^32 - 1. */
  readonly seed: number;
  /** The points needed to win. */
  readonly points: number;
}

export const SETTING_NAMES: readonly string[] = ['rules', 'kickerFollows', 'seed', 'points'];

/** The settings alone, from an object that holds more. */
export function settingsOf<Given extends Partial<Settings>>({
  rules,
  kickerFollows,
  seed,
  points,
}: Given): Pick<Given, keyof Settings> {
  return { rules, kickerFollows, seed, points };
}

/** How a caller writes an option, given its path: `limits.turnMs` is `--turn-ms` on the command line. */
export type Spelling = (option: string) => string;

/** An option that cannot be used. It becomes text only when it is known how the reader spells options. */
export class OptionError extends RangeError {
  readonly option: string;
  readonly isWrongType: boolean;
  readonly #complaint: (spell: Spelling) => string;

  /** The complaint follows the option's name. It is a function if it names other options. */
  constructor(option: string, complaint: string | ((spell: Spelling) => string), isWrongType = false) {
    const complain = typeof complaint === 'string' ? () => complaint : complaint;
    super(`${option} ${complain((name) => name)}`);
    this.option = option;
    this.isWrongType = isWrongType;
    this.#complaint = complain;
  }

  describe(spell: Spelling): string {
    return `${spell(this.option)} ${this.#complaint(spell)}`;
  }
}

export function refuseUnknownOptions(caller: string, options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new OptionError(
    unknown,
    (spell) => `is not an option of ${caller}, which takes ${known.map(spell).join(', ')}`,
  );
}

export function checkWholeNumber(name: string, value: unknown, least: number, most: number): void {
  if (!Number.isInteger(value) || (value as number) < least || (value as number) > most)
    throw new OptionError(name, `must be a whole number from ${least} to ${most}, not ${String(value)}`);
}

/** Fills in the defaults, a fresh seed among them, and throws on settings that make no game. */
export function settle(options: Partial<Settings>): Settings {
  const {
    rules = DEFAULT_RULES,
    kickerFollows = false,
    seed = drawSeed(),
    points = DEFAULT_POINTS,
  } = options;
  if (!RULES.includes(rules)) throw new OptionError('rules', `must be tcl or classic, not ${String(rules)}`);
  if (typeof kickerFollows !== 'boolean')
    throw new OptionError('kickerFollows', 'must be true or false', true);
  if (kickerFollows && rules !== 'tcl')
    throw new OptionError('kickerFollows', 'is an option of the tcl rules only');
  checkWholeNumber('seed', seed, 0, MAX_SEED);
  checkWholeNumber('points', points, 1, MAX_POINTS);
  return { rules, kickerFollows, seed, points };
}
