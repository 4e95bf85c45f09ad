// Evaluates a bundled team.
import { seededMathRandom } from '../../game/chance.ts';
import type { Team } from '../../game/team.ts';
import { showValue } from '../../game/text.ts';
import * as kitModule from '../../kit/index.ts';

export const kit = Object.freeze({ ...kitModule });

type Exports = Partial<Team> & { default?: Partial<Team> };
export type Factory = (
  module: { exports: Exports },
  exports: Exports,
  console: object,
  math: Math,
  kit: object,
) => void;

const LOGGING = ['log', 'info', 'warn', 'error', 'debug', 'trace', 'dir', 'table', 'group'];
const SILENT = ['groupEnd', 'time', 'timeEnd', 'timeLog', 'count', 'clear'];

function consoleFor(log: (...values: unknown[]) => void): object {
  const console: Record<string, unknown> = {
    assert: (holds: unknown, ...values: unknown[]) => holds || log('Assertion failed:', ...values),
  };
  for (const name of LOGGING) console[name] = log;
  for (const name of SILENT) console[name] = () => {};
  return console;
}

/** A `Math` of the team's own, because the real one is shared with everything else in this process. */
export function seededMath(seed: number): Math {
  const math: Math = Object.create(Object.prototype, Object.getOwnPropertyDescriptors(Math));
  math.random = seededMathRandom(seed);
  return math;
}

/** Runs the team's top-level code. */
export function evaluate(factory: Factory, log: (...values: unknown[]) => void, math: Math): Team {
  const module: { exports: Exports } = { exports: {} };
  factory(module, module.exports, consoleFor(log), math, kit);
  const team = module.exports?.default ?? module.exports;
  if (typeof team?.create === 'function') return team as Team;
  throw new TypeError('the file must `export default` a team: an object with a name and a create function');
}

export function nameOf(team: Team): string {
  const { name } = team;
  return typeof name === 'string' ? name : '';
}

function framesIn(thrown: unknown): string[] {
  const stack = thrown instanceof Error && typeof thrown.stack === 'string' ? thrown.stack : '';
  return stack.split('\n').filter((line) => line.startsWith('    at '));
}

/** What was thrown, with the stack, which `explain` turns into the team's own files and lines. */
export function thrownText(thrown: unknown, frames = framesIn(thrown)): string {
  return [showValue(thrown).slice(0, 1000), ...frames].join('\n');
}
