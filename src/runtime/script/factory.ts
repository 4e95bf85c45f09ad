// Evaluates a bundled team.
import { seededMathRandom } from '../../game/chance.ts';
import { type Failure, failureOfThrown, TeamFault } from '../../game/fault.ts';
import type { Team } from '../../game/team.ts';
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
  throw new TeamFault({ kind: 'crash', cause: 'no-default-export' });
}

export function nameOf(team: Team): string {
  const { name } = team;
  return typeof name === 'string' ? name : '';
}

/** A failure whose places are still those of the bundle. `explainer` finds them in the team's own files. */
export interface BundleFailure extends Failure {
  /** As V8 writes it. */
  readonly stack?: string;
}

export function bundleFailureOf(thrown: unknown): BundleFailure {
  if (thrown instanceof TeamFault) return thrown.failure;
  const stack = thrown instanceof Error ? thrown.stack : undefined;
  return { ...failureOfThrown(thrown), stack: typeof stack === 'string' ? stack : undefined };
}
