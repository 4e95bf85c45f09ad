// Phrases that several commands' reports share.
import type { Settings } from '../game/options.ts';
import type { Fault } from '../game/result.ts';

export const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${number.toLocaleString('en-US')} ${number === 1 ? noun : plural}`;

export function describeSettings({ rules, kickerFollows, points, seed }: Settings): string {
  return `${rules} rules${kickerFollows ? ', kicker follows' : ''}, first to ${points}, seed ${seed}`;
}

export function describeFault({ kind, tick, message }: Fault): string {
  return `${kind} at tick ${tick}: ${message}`;
}
