// The game on show, as the part of the page's address after the #.
import { checkWholeNumber, settle } from '../../game/options.ts';
import { type Rules, SIDES, type Side } from '../../game/team.ts';
import { isLanguage, LANGUAGE_IDS, type Language } from '../sandbox/languages.ts';
import { type Fixture, MINE } from '../sandbox/messages.ts';

/** The page keeps the whole game in memory. */
export const MOST_POINTS = 10_000;

export interface Address {
  readonly fixture: Fixture;
  /** The id of a replay that the server offers, to be shown in place of the fixture. */
  readonly replay?: string;
  /** Where the game stands paused. */
  readonly at?: { readonly tick: number; readonly inspect: boolean };
  readonly drawings: readonly Side[];
  readonly writing: boolean;
  /** Of the editor's team. */
  readonly language?: Language;
}

/** Throws if the address makes no game. What it leaves out is as in `gridsoccer play`. */
export function readAddress(text: string): Address {
  const query = new URLSearchParams(text.replace(/^#/, ''));
  function number(name: string): number | undefined {
    const value = query.get(name);
    if (value === null) return undefined;
    if (/^\d+$/.test(value)) return Number(value);
    throw new RangeError(`${name} must be a whole number, not ${value}`);
  }
  const points = number('points');
  checkWholeNumber('points', points ?? 1, 1, MOST_POINTS);
  const settings = settle({
    rules: (query.get('rules') ?? undefined) as Rules | undefined,
    kickerFollows: query.get('kickerFollows') === '1',
    seed: number('seed'),
    points,
  });
  const tick = number('tick');
  const language = query.get('language') ?? undefined;
  if (language !== undefined && !isLanguage(language))
    throw new RangeError(`language must be ${LANGUAGE_IDS.join(' or ')}, not ${language}`);
  return {
    fixture: { west: query.get('west') ?? 'rollers', east: query.get('east') ?? 'cows', ...settings },
    replay: query.get('replay') ?? undefined,
    at: tick === undefined ? undefined : { tick, inspect: query.get('inspect') === '1' },
    drawings: SIDES.filter((side) => query.getAll('draw').includes(side)),
    writing: query.get('write') === '1',
    language,
  };
}

/** Leaves out what is false or missing. */
export function toQuery(fields: object): URLSearchParams {
  const given = Object.entries(fields).filter(([, value]) => value !== false && value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, value === true ? '1' : String(value)]));
}

export function writeAddress({ fixture, replay, at, drawings, writing, language }: Address): string {
  const { west, east, rules, kickerFollows, seed, points } = fixture;
  const game = replay ? { replay } : { west, east, rules, kickerFollows, seed, points };
  const usesEditor = writing || west === MINE || east === MINE;
  const query = toQuery({ ...game, ...at, write: writing, language: usesEditor && language });
  for (const side of drawings) query.append('draw', side);
  return `#${query}`;
}
