// Reads the parameters that a team declares, and checks the values that are set for them.
import type { Failure } from './fault.ts';
import type { ChoiceParam, Param, Params, ParamValue, ParamValues, RangeParam, Team } from './team.ts';
import { describeValue, printable, tidyName } from './text.ts';

const MAX_PARAMS = 200;
const MAX_CHOICES = 100;
const MAX_CHOICE_LENGTH = 100;
export const PARAM_NAME = /^(?!__proto__$)[\p{L}_][\p{L}\p{N}_]{0,59}$/u;
/** How far from a whole number of steps rounding may leave a value. */
const STEP_TOLERANCE = 1e-6;

/** What a team says of itself when it is loaded. */
export interface TeamInfo {
  /** Empty if it gives none. */
  readonly name: string;
  /** As declared, and so perhaps with a mistake that `problemInParams` finds. */
  readonly params?: Params;
  /** Those in its text that no fault would show, if its runner has looked for them. */
  readonly mistakes?: readonly Failure[];
}

/** A value that cannot be set. The message is all that the user needs. */
export class ParamError extends RangeError {}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);

const isValue = (value: unknown): value is ParamValue =>
  typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);

export const hasChoices = (param: Param): param is ChoiceParam => 'choices' in param;

/** A `params` that is an object with entries is the team's declaration, whatever they hold. */
export function declaredParams({ params }: { readonly params?: unknown }): Params | undefined {
  return isRecord(params) && Object.keys(params).length > 0 ? (params as Params) : undefined;
}

/** The `params` that `create` gets: each declared value, or the one that is set in its place. */
export function valuesOf(params: Params, set: ParamValues = {}): ParamValues {
  return Object.fromEntries(
    Object.entries(params).map(([name, param]) => [
      name,
      Object.hasOwn(set, name) ? set[name] : param?.value,
    ]),
  );
}

/** Only the fields that a declaration has, and only as data, so that it can leave the team's process. */
function plainParam(entry: unknown): Param {
  const plain = (value: unknown) => (value === undefined || isValue(value) ? value : null);
  const { value, min, max, step, choices } = isRecord(entry) ? entry : ({} as Record<string, unknown>);
  const listed = Array.isArray(choices) ? choices.slice(0, MAX_CHOICES + 1).map(plain) : plain(choices);
  const fields = {
    value: plain(value),
    min: plain(min),
    max: plain(max),
    step: plain(step),
    choices: listed,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, field]) => field !== undefined)) as never;
}

/** Takes a team, or what an untrusted process has said of one. */
export function infoOf(team: { readonly name?: unknown; readonly params?: unknown }): TeamInfo {
  const params = declaredParams(team);
  const name = tidyName(team.name, '');
  if (!params) return { name };
  const entries = Object.entries(params).slice(0, MAX_PARAMS + 1);
  return { name, params: Object.fromEntries(entries.map(([key, entry]) => [key, plainParam(entry)])) };
}

/** What a parameter may be, as a phrase. */
function describeParam(param: Param): string {
  if (hasChoices(param)) return `one of ${param.choices.map(describeValue).join(', ')}`;
  const { min, max, step } = param;
  if (step === 1 && Number.isInteger(min)) return `a whole number from ${min} to ${max}`;
  return `a number from ${min} to ${max}${step ? ` in steps of ${step}` : ''}`;
}

function problemInChoices({ choices }: ChoiceParam): string | undefined {
  if (!Array.isArray(choices) || choices.length === 0 || choices.length > MAX_CHOICES)
    return `needs a list of 1 to ${MAX_CHOICES} choices`;
  const isFit = (choice: unknown) =>
    isValue(choice) && printable(String(choice).slice(0, MAX_CHOICE_LENGTH)) === String(choice);
  return choices.every(isFit) ? undefined : 'has a choice that is not a number, true, false or a short text';
}

function problemInRange({ min, max, step }: RangeParam): string | undefined {
  if (!Number.isFinite(min) || !Number.isFinite(max)) return 'needs numbers for min and max, or choices';
  if (min > max) return `has a min of ${min}, which is above its max of ${max}`;
  return step === undefined || (Number.isFinite(step) && step > 0) ? undefined : 'needs a step above 0';
}

function problemInParam(name: string, param: Param): string | undefined {
  if (!PARAM_NAME.test(name)) return 'needs a name of letters, digits and underscores';
  if (!isRecord(param) || !isValue(param.value)) return 'needs a value, with min and max or with choices';
  if (hasChoices(param) && ('min' in param || 'max' in param)) return 'has both a range and choices';
  const problem = hasChoices(param) ? problemInChoices(param) : problemInRange(param);
  if (problem) return problem;
  const { value } = param;
  const isAllowed = hasChoices(param)
    ? param.choices.includes(value)
    : typeof value === 'number' && value >= param.min && value <= param.max;
  return isAllowed
    ? undefined
    : `has the value ${describeValue(value)}, which is not ${describeParam(param)}`;
}

/** The first mistake in a declaration, as a clause. */
export function problemInParams(params: Params): string | undefined {
  const entries = Object.entries(params);
  if (entries.length > MAX_PARAMS) return `a team may declare at most ${MAX_PARAMS} parameters`;
  for (const [name, param] of entries) {
    const problem = problemInParam(name, param);
    if (problem) return `the parameter ${printable(name)} ${problem}`;
  }
  return undefined;
}

/** The value that is meant, if the parameter allows it. Text is read as the command line gives it. */
export function allowedValue(param: Param, given: unknown): ParamValue | undefined {
  const number = typeof given === 'string' && given.trim() !== '' ? Number(given) : given;
  if (hasChoices(param)) {
    const spelt = (value: unknown) => String(value).toLowerCase();
    return (
      param.choices.find((choice) => choice === given) ??
      param.choices.find((choice) => choice === number || spelt(choice) === spelt(given))
    );
  }
  const { value, min, max, step } = param;
  if (typeof number !== 'number' || !(number >= min && number <= max)) return undefined;
  const steps = step ? (number - min) / step : 0;
  return number === value || Math.abs(steps - Math.round(steps)) < STEP_TOLERANCE ? number : undefined;
}

/** A team's declaration, if it has a sound one. `purpose` completes "cannot". Throws a `ParamError`. */
export function requireParams({ name, params }: TeamInfo, purpose: string): Params {
  if (!params) {
    throw new ParamError(
      `cannot ${purpose}: ${name} declares no parameters. In TypeScript that is params: { depth: { value: 9, min: 2, max: 20, step: 1 } }, and in Python depth = Param(9, min=2, max=20).`,
    );
  }
  const problem = problemInParams(params);
  if (problem) throw new ParamError(`cannot ${purpose}: in ${name}, ${problem}`);
  return params;
}

export function noSuchParam(team: TeamInfo, name: string, purpose: string): ParamError {
  const known = Object.keys(team.params ?? {}).join(', ');
  return new ParamError(
    `cannot ${purpose}: ${team.name} has no parameter ${printable(name)}. It has ${known}.`,
  );
}

/** The values to set, in the order of the declaration, or nothing if none is given. Throws a `ParamError`. */
export function settleValues(team: TeamInfo, given: Readonly<Record<string, unknown>> = {}) {
  const names = Object.keys(given);
  if (names.length === 0) return undefined;
  const params = requireParams(team, `set ${printable(names[0])}`);
  const unknown = names.find((name) => !Object.hasOwn(params, name));
  if (unknown !== undefined) throw noSuchParam(team, unknown, `set ${printable(unknown)}`);
  const values: Record<string, ParamValue> = {};
  for (const name of Object.keys(params).filter((declared) => names.includes(declared))) {
    const value = allowedValue(params[name], given[name]);
    if (value === undefined) {
      const shown = typeof given[name] === 'string' ? printable(given[name]) : describeValue(given[name]);
      throw new ParamError(
        `cannot set ${name} to ${shown || 'nothing'}: in ${team.name} it must be ${describeParam(params[name])}`,
      );
    }
    values[name] = value;
  }
  return values as ParamValues;
}

/** The values to set in each team of a game or a run, under the name of the team's argument. */
export type ValuesByTeam<Key extends string = string> = { readonly [Team in Key]?: ParamValues };

/** Each value as `--set` takes it, such as east:depth=12. */
export function assignmentsOf(byTeam: ValuesByTeam = {}): string[] {
  return Object.entries(byTeam).flatMap(([team, values = {}]) =>
    Object.entries(values).map(([name, value]) => `${team}:${name}=${value}`),
  );
}

/** Throws a `ParamError` unless a `params` option is keyed by these teams. */
export function checkValuesByTeam(given: unknown, keys: readonly string[]): void {
  const isKeyed = ([key, values]: [string, unknown]) =>
    keys.includes(key) && (values === undefined || isRecord(values));
  if (given === undefined || (isRecord(given) && Object.entries(given).every(isKeyed))) return;
  throw new ParamError(
    `params must hold the values under ${keys.join(' or ')}, as in { "${keys[0]}": { "depth": 12 } }, not ${describeValue(given)}`,
  );
}

/** As `settleValues`, for a team that is an object in this realm. */
export function settleValuesOf(team: Team, fallbackName: string, given: ParamValues | undefined) {
  return given && settleValues({ ...infoOf(team), name: tidyName(team.name, fallbackName) }, given);
}
