// How an operation's options are defined and checked. operations.ts holds the definitions.
import * as z from 'zod/mini';
import { suggestion } from '../common/suggest.ts';
import { OptionError } from '../game/options.ts';
import { describeValue } from '../game/text.ts';

/** Where an operation is called from. */
export type Front = 'cli' | 'node' | 'python';

export interface OptionField {
  readonly schema: z.ZodMiniType;
  readonly help: string;
  /** Completes "must be". */
  readonly expects: string;
  /** Stands for the value in the help. A flag with none takes no value. */
  readonly placeholder?: string;
  /** Reads a flag's text, given the value so far if the flag is repeated. The schema then checks it. */
  fromText?(text: string, earlier: unknown): unknown;
  /** Writes a default as the flag takes it. */
  toText?(value: unknown): string;
  /** The value that applies if none is given, or else `otherwise`, which says in words what does. */
  readonly default?: string | number | boolean;
  readonly otherwise?: string;
  /** By default, all. */
  readonly fronts?: readonly Front[];
  /** If the flag is not just the name in kebab case. The long form is last. */
  readonly flag?: string;
  /** The environment variable that stands in for the flag. */
  readonly variable?: string;
  /** It may hold a password, so its value is never shown. */
  readonly isSecret?: boolean;
  /** Another option that must be given with it, and one that must not. */
  readonly needs?: string;
  readonly excludes?: string;
  /** The options within an object, each of which is a flag of its own. */
  readonly parts?: OptionFields;
}

export type OptionFields = Readonly<Record<string, OptionField>>;

export interface Operation<Fields extends OptionFields = OptionFields> {
  readonly name: string;
  readonly summary: string;
  /** What `params` may call its teams, in order, besides what they were given as. */
  readonly roles?: readonly string[];
  readonly fields: Fields;
}

type FrontsOf<Field> = Field extends { fronts: readonly (infer On)[] | undefined } ? On : Front;
type NameOn<On, Name, Field> = On extends FrontsOf<Field> ? Name : never;
type ShapeOf<Fields extends OptionFields, On extends Front = Front> = {
  -readonly [Name in keyof Fields as NameOn<On, Name, Fields[Name]>]: Fields[Name]['schema'];
};

/** The type of an operation's options on one front, or on any. */
export type OptionsOf<Of extends Operation, On extends Front = Front> = Readonly<
  z.input<z.ZodMiniObject<ShapeOf<Of['fields'], On>>>
>;

/** An option that may be left out, with one of the kinds of value in values.ts. */
export const option = <Schema extends z.ZodMiniType, On extends Front = Front>(
  kind: Omit<OptionField, 'help'> & { schema: Schema },
  help: string,
  more?: Partial<OptionField> & { fronts?: readonly On[] },
) => ({
  ...kind,
  help,
  ...more,
  schema: z.optional(kind.schema),
  fronts: more?.fronts as readonly On[] | undefined,
});

export function schemaOf<Fields extends OptionFields>(fields: Fields) {
  const shape = Object.fromEntries(Object.entries(fields).map(([name, { schema }]) => [name, schema]));
  return z.strictObject(shape as ShapeOf<Fields>);
}

export const fieldsOn = (front: Front, { fields }: Operation): OptionFields =>
  Object.fromEntries(Object.entries(fields).filter(([, { fronts }]) => fronts?.includes(front) ?? true));

/** Each option that is not an object of others, under its path, such as `limits.turnMs`. */
export const leavesOf = (fields: OptionFields, prefix = ''): [string, OptionField][] =>
  Object.entries(fields).flatMap(([name, field]) =>
    field.parts ? leavesOf(field.parts, `${name}.`) : [[prefix + name, field]],
  );

/** The last part of an option's path, in kebab case or in snake case. */
export const wordsOf = (path: string, joint: '-' | '_'): string =>
  path.replace(/.*\./, '').replace(/(?<=[a-z])[A-Z]/g, (capital) => joint + capital.toLowerCase());

function unknownOption(within: string[], name: string, owner: string, fields: OptionFields): OptionError {
  return new OptionError([...within, name].join('.'), (spell) => {
    const known = Object.keys(fields).map(spell);
    return `is not an option of ${owner}.${suggestion(spell(name), known) || ` It takes ${known.join(', ')}.`}`;
  });
}

function errorFor(issue: z.core.$ZodIssue, owner: string, fields: OptionFields, given: unknown): OptionError {
  const path: string[] = [];
  let [field, value] = [{ expects: 'an object', parts: fields } as OptionField, given];
  for (const key of issue.path.map(String)) {
    if (!field.parts) break;
    [field, value] = [field.parts[key], (value as Record<string, unknown>)[key]];
    path.push(key);
  }
  if (issue.code === 'unrecognized_keys' && field.parts)
    return unknownOption(path, issue.keys[0], path[0] ?? owner, field.parts);
  const name = path.join('.') || 'options';
  if (value === undefined && field.help) return new OptionError(name, `must be given: ${field.help}`, true);
  const isWrongType =
    issue.code === 'invalid_type'
      ? issue.expected !== 'int'
      : ['custom', 'invalid_union'].includes(issue.code);
  const shown = field.isSecret ? '' : `, not ${describeValue(value)}`;
  return new OptionError(name, `must be ${field.expects}${shown}`, isWrongType);
}

/** Returns the options if the operation takes them on this front, and otherwise throws an `OptionError`. */
export function checkOptions<Of extends Operation>(
  operation: Of,
  given: unknown,
  front: Front,
): OptionsOf<Of> {
  const fields = fieldsOn(front, operation);
  const { data, error } = schemaOf(fields).safeParse(given);
  if (error) throw errorFor(error.issues[0], operation.name, fields, given);
  for (const [name, { needs, excludes }] of Object.entries(fields)) {
    if (!data[name]) continue;
    if (needs && !data[needs]) throw new OptionError(name, (spell) => `goes with ${spell(needs)}`);
    if (excludes && data[excludes])
      throw new OptionError(name, (spell) => `cannot go with ${spell(excludes)}`);
  }
  return given as OptionsOf<Of>;
}
