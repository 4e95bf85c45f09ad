// Phrases that several commands' reports share.

import type { Fault } from '../game/fault.ts';
import type { GameSettings } from '../game/game-settings.ts';
import type { ParamValues } from '../game/team.ts';

/** To the nearest whole number. */
export const figure = (number: number): string => Math.round(number).toLocaleString('en-US');

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export const wholePercent = (share: number): string => `${Math.round(share * 100)}%`;

/** An end that is not one half gets the decimals that show on which side of it the end lies. */
export function describeShareInterval(interval: readonly number[], leastDecimals = 1): string {
  function describeEnd(share: number, decimals: number): string {
    const text = (share * 100).toFixed(decimals);
    return Number(text) === 50 && share !== 0.5 ? describeEnd(share, decimals + 1) : `${text}%`;
  }
  return interval.map((share) => describeEnd(share, leastDecimals)).join(' to ');
}

export const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${number.toLocaleString('en-US')} ${number === 1 ? noun : plural}`;

/** To the precision of an estimate. */
export function describeDuration(ms: number): string {
  const minutes = ms / 60_000;
  if (minutes < 1.5) return count(Math.ceil(ms / 10_000) * 10, 'second');
  return minutes < 90 ? count(Math.round(minutes), 'minute') : count(Math.round(minutes / 6) / 10, 'hour');
}

export function describeRules({
  rules,
  kickerFollows,
  points,
  scenario,
}: Omit<GameSettings, 'seed'>): string {
  const within = scenario ? `, scenario ${scenario.name ?? 'with no name'}` : '';
  return `${rules} rules${kickerFollows ? ', kicker follows' : ''}${within}, first to ${points}`;
}

/** A replay may hide its seed. */
export function describeSettings(settings: GameSettings): string {
  return describeRules(settings) + (settings.seed === undefined ? '' : `, seed ${settings.seed}`);
}

export const NO_NOTES_SAVED =
  'This replay holds no logs or drawings. Save it with --save-notes to keep them.';

export function describeValues(values: ParamValues): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}=${value}`)
    .join(', ');
}

/** A team's name, with the parameters that are set in it. */
export const nameWithValues = (name: string, values: ParamValues | undefined): string =>
  values ? `${name} (${describeValues(values)})` : name;

export function describeFault({ kind, tick, message }: Fault): string {
  return `${kind} at tick ${tick}: ${message}`;
}
