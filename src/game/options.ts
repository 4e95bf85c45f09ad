import { drawSeed, MAX_SEED } from './chance.ts';
import type { Rules } from './team.ts';
import { describeValue } from './text.ts';

export const RULES: readonly Rules[] = ['tcl', 'classic'];
export const MAX_POINTS = 100_000;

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

const warned = new Set<string>();

/** Warns once of each. A throw would break programs that have always passed such an option. */
export function warnOfUnknownOptions(caller: string, options: object, known: readonly string[]): void {
  for (const name of Object.keys(options).filter((given) => !known.includes(given))) {
    const warning = `gridsoccer: ${caller} ignores the option ${describeValue(name)}. It takes ${known.join(', ')}.`;
    if (!warned.has(warning)) console.warn(warning);
    warned.add(warning);
  }
}

export function checkWholeNumber(name: string, value: unknown, least: number, most: number): void {
  if (!Number.isInteger(value) || (value as number) < least || (value as number) > most) {
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${String(value)}`);
  }
}

/** Fills in the defaults, a fresh seed among them, and throws on settings that make no game. */
export function settle(options: Partial<Settings>): Settings {
  const { rules = 'tcl', kickerFollows = false, seed = drawSeed(), points = 7 } = options;
  if (!RULES.includes(rules)) throw new RangeError(`rules must be tcl or classic, not ${String(rules)}`);
  if (typeof kickerFollows !== 'boolean') throw new TypeError('kickerFollows must be true or false');
  if (kickerFollows && rules !== 'tcl')
    throw new RangeError('kickerFollows is an option of the tcl rules only');
  checkWholeNumber('seed', seed, 0, MAX_SEED);
  checkWholeNumber('points', points, 1, MAX_POINTS);
  return { rules, kickerFollows, seed, points };
}
