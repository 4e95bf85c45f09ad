// The kinds of value that options have.
import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import { OptionError } from '../game/options.ts';
import type { ValuesByTeam } from '../game/params.ts';
import type { Scenario } from '../game/scenario.ts';

export const toggle = { schema: z.boolean(), expects: 'true or false', default: false };

export const text = (placeholder: string, expects = 'a path') => ({
  schema: z.string(),
  expects,
  placeholder,
});

export const file = text('file');

export const choice = <const Choices extends readonly string[]>(choices: Choices) => ({
  schema: z.enum(choices),
  expects: choices.join(' or '),
  placeholder: choices.join('|'),
});

export const integer = (least: number, most: number) => ({
  schema: z.int().check(z.gte(least), z.lte(most)),
  expects: `a whole number from ${least} to ${most}`,
  placeholder: 'n',
  fromText: (typed: string) => (/^-?\d+$/.test(typed) ? Number(typed) : typed),
});

export const evenInteger = (most: number) => ({
  ...integer(2, most),
  schema: integer(2, most).schema.check(z.multipleOf(2)),
  expects: `an even number from 2 to ${most}`,
});

export const percentOf = (share: number): number => Number((share * 100).toPrecision(12));

/** A share of the games. The flag writes it as a percentage. */
export const share = (option: string, below: number) => ({
  schema: z.number().check(z.gt(0), z.lt(below)),
  expects: `above 0 and below ${below}, which is ${percentOf(below)}%`,
  placeholder: 'percent',
  toText: (value: number) => `${percentOf(value)}%`,
  fromText(typed: string) {
    const [, digits, sign] = /^(\d*\.?\d+)(%?)$/.exec(typed) ?? [];
    const number = Number(digits);
    if (!sign && number > 0 && number < 1)
      throw new OptionError(
        option,
        `${typed} could be ${percentOf(number)}% or ${typed}%. Write one of those.`,
      );
    return digits ? number / 100 : typed;
  },
});

export const ids = {
  schema: z.readonly(z.array(z.string())),
  expects: 'a list of ids',
  placeholder: 'id',
  fromText: (id: string, earlier: string[] = []) => [...earlier, id],
};

/** The flag takes them with commas between, unless that is the name of a file. */
export const oneOrMore = (placeholder: string) => ({
  schema: z.union([z.string(), z.readonly(z.array(z.string()).check(z.minLength(1)))]),
  expects: `one or more ${placeholder}`,
  placeholder,
  fromText(typed: string, earlier: string[] = []) {
    const items = existsSync(typed) ? [typed] : typed.split(',').map((item) => item.trim());
    return [...earlier, ...items.filter((item) => item !== '')];
  },
});

export const eventFile = {
  ...text('file', 'a path that ends in .csv or .jsonl'),
  schema: z.string().check(z.regex(/[^/\\]\.(csv|jsonl)$/i)),
};

export const paramValues = {
  schema: z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])),
  expects: 'values by name, as in { "depth": 12 }',
};

/** In what `--set` gives, this stands for the first team. */
export const FIRST_TEAM = '';

export const valuesByTeam = {
  schema: z.record(z.string(), z.optional(paramValues.schema)),
  expects: 'values by team and name, as in { "mine.ts": { "depth": 12 } }',
  placeholder: '[team:]name=value',
  fromText(typed: string, earlier: ValuesByTeam = {}) {
    const [, team = FIRST_TEAM, name, value] = /^(?:([^=]+):)?([^=:]+)=(.*)$/s.exec(typed) ?? [];
    if (name === undefined) throw new OptionError('params', 'must be a name and a value, as in depth=12');
    return { ...earlier, [team]: { ...earlier[team], [name.trim()]: value.trim() } };
  },
};

/** A value that is checked where it is used, once it is known to be of one of these types. */
export const opaque = <Value>(expects: string, ...types: string[]) => ({
  schema: z.custom<Value>((value) => value !== null && types.includes(typeof value)),
  expects,
});

export const callback = <Given extends unknown[]>() =>
  opaque<(...given: Given) => void>('a function', 'function');

export const scenario = {
  ...opaque<Scenario | string>('a name, a path or a scenario', 'string', 'object'),
  placeholder: 'name or file',
};
