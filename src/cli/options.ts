// The flags that several commands share.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_SEED } from '../game/chance.ts';
import { MAX_POINTS, RULES, type Settings, settle } from '../game/options.ts';
import { UsageError } from '../hosts/errors.ts';

/** A parser for a flag's value. Commander names the flag in the message. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export type GameFlags = Partial<Settings>;

export function addGameFlags(command: Command): Command {
  return command
    .addOption(new Option('--rules <rules>', 'the rule set (default: tcl)').choices(RULES))
    .option('--kicker-follows', 'under tcl, a kicker follows into the square that the ball left')
    .option(
      '-s, --seed <n>',
      'the seed of all chance (default: drawn and reported)',
      wholeNumber(0, MAX_SEED),
    )
    .option('-p, --points <n>', 'the points needed to win (default: 7)', wholeNumber(1, MAX_POINTS));
}

export function settingsFrom(flags: GameFlags): Settings {
  if (flags.kickerFollows && flags.rules === 'classic') {
    throw new UsageError(
      '--kicker-follows is an option of the tcl rules, and cannot go with --rules classic',
    );
  }
  return settle(flags);
}

export interface DisplayFlags {
  readonly display: boolean;
  readonly json?: boolean;
}

export function addDisplayFlags(command: Command): Command {
  return command
    .option('-d, --no-display', 'print the score and do not animate the game')
    .option('--json', 'print the result as JSON');
}

export function addExamples(command: Command, examples: readonly string[]): Command {
  return command.addHelpText('after', `\nExamples:\n${examples.map((line) => `  ${line}`).join('\n')}`);
}
