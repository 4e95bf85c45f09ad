// Makes a command of an operation: its flags and its help, and its options from what was typed.
import { Command, Option } from 'commander';
import {
  checkOptions,
  fieldsOn,
  leavesOf,
  type Operation,
  type OptionField,
  type OptionsOf,
  wordsOf,
} from '../api/schema.ts';
import { FIRST_TEAM } from '../api/values.ts';
import { UsageError } from '../common/errors.ts';
import { OptionError } from '../game/options.ts';
import type { ValuesByTeam } from '../game/params.ts';

interface CommandDefinition<Of extends Operation> {
  /** By how the usage line shows them. */
  readonly arguments?: Readonly<Record<string, string>>;
  readonly examples: readonly string[];
  /** A command's code is loaded only when it runs. */
  readonly load: () => Promise<{ default: (typed: string[], options: OptionsOf<Of>) => unknown }>;
}

export function addExamples(command: Command, examples: readonly string[]): Command {
  return command.addHelpText('after', `\nExamples:\n${examples.map((line) => `  ${line}`).join('\n')}`);
}

/** Such as `-s, --seed <n>`. */
export const flagFor = (
  path: string,
  { flag = `--${wordsOf(path, '-')}`, placeholder }: OptionField,
): string => (placeholder ? `${flag} <${placeholder}>` : flag);

export const describeDefault = ({ default: value, otherwise, toText = String }: OptionField) =>
  value ? toText(value) : otherwise;

function optionFor(path: string, field: OptionField): Option {
  const byDefault = field.variable ?? describeDefault(field);
  const option = new Option(
    flagFor(path, field),
    byDefault ? `${field.help} (default: ${byDefault})` : field.help,
  );
  // The texts are read later, so that every error is worded alike, and none repeats a password.
  return field.placeholder ? option.argParser((text, earlier: string[] = []) => [...earlier, text]) : option;
}

function readFlag(command: Command, option: Option, field: OptionField): unknown {
  const name = option.attributeName();
  if (command.getOptionValueSource(name) !== 'cli')
    return (field.variable && process.env[field.variable]) || undefined;
  // Any user of a machine can read its processes' arguments. The title is written over them.
  if (field.isSecret) process.title = `gridsoccer ${command.name()}`;
  const given: boolean | string[] = command.getOptionValue(name);
  if (typeof given === 'boolean') return given;
  return given.reduce<unknown>(
    (earlier, text) => (field.fromText ? field.fromText(text, earlier) : text),
    undefined,
  );
}

/** Puts the values that name no team under the first. */
function withFirstTeam({ [FIRST_TEAM]: values, ...others }: ValuesByTeam, first: string): ValuesByTeam {
  return values ? { ...others, [first]: { ...values, ...others[first] } } : others;
}

export function commandOf<Of extends Operation>(operation: Of, definition: CommandDefinition<Of>): Command {
  const command = new Command(operation.name).description(operation.summary);
  for (const [name, help] of Object.entries(definition.arguments ?? {})) command.argument(name, help);
  const flags = leavesOf(fieldsOn('cli', operation)).map(([path, field]) => ({
    path,
    field,
    option: optionFor(path, field),
  }));
  for (const { option } of flags) command.addOption(option);

  function readOptions() {
    const options: Record<string, unknown> = {};
    for (const { path, field, option } of flags) {
      const value = readFlag(command, option, field);
      const [name, part] = path.split('.');
      if (value !== undefined) options[name] = part ? { ...(options[name] as object), [part]: value } : value;
    }
    options.params &&= withFirstTeam(options.params as ValuesByTeam, operation.roles?.[0] ?? command.args[0]);
    return checkOptions(operation, options, 'cli');
  }

  function spell(name: string): string {
    const flag = flags.find(({ path }) => path === name);
    if (!flag) return `--${wordsOf(name, '-')}`;
    return flag.field.variable ? `${flag.option.long} (or ${flag.field.variable})` : `${flag.option.long}`;
  }

  const examples = definition.examples.map((rest) => `gridsoccer ${operation.name} ${rest}`.trim());
  return addExamples(command, examples).action(async () => {
    try {
      const options = readOptions();
      await (await definition.load()).default(command.args, options);
    } catch (error) {
      throw error instanceof OptionError ? new UsageError(error.describe(spell)) : error;
    }
  });
}
