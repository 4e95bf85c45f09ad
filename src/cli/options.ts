// The flags that several commands share.
import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../common/errors.ts';
import { MAX_SEED } from '../game/chance.ts';
import { MAX_POINTS, RULES, type Settings, settle } from '../game/options.ts';
import { DEFAULT_LIMITS, LIMIT_RANGES, type Limits, settleLimits } from '../judge/limits.ts';
import { MAX_GAMES } from '../run/jobs.ts';
import { flagOf } from '../run/replay-command.ts';
import { type JudgeOptions, MAX_JOBS } from '../run/runners.ts';
import { addQueueFlag } from './queue-flag.ts';

/** A parser for a flag's value. Commander names the flag in the message. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

/** A file may have a comma in its name. */
export function addToList(text: string, earlier: string[] = []): string[] {
  const items = existsSync(text) ? [text] : text.split(',').map((item) => item.trim());
  return [...earlier, ...items.filter((item) => item !== '')];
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

const LIMIT_HELP: Readonly<Record<keyof Limits, string>> = {
  turnMs: 'the time that a team may take for one turn or hook',
  loadMs: 'the time that a team may take to load and be created',
  averageMs: 'the time that a team may take for a turn on average',
  memoryMb: 'the memory that a team may hold',
};
const LIMIT_NAMES = Object.keys(LIMIT_HELP) as (keyof Limits)[];

export interface JudgeFlags extends Limits {
  readonly trust?: boolean;
}

export function addLimitFlags(command: Command): Command {
  for (const name of LIMIT_NAMES) {
    command.option(
      `${flagOf(name)} <n>`,
      LIMIT_HELP[name],
      wholeNumber(...LIMIT_RANGES[name]),
      DEFAULT_LIMITS[name],
    );
  }
  return command;
}

/** The limits that were typed, without the defaults of the rest. */
export function limitsGivenTo(command: Command): Partial<Limits> {
  const given = LIMIT_NAMES.filter((name) => command.getOptionValueSource(name) === 'cli');
  return Object.fromEntries(given.map((name) => [name, command.getOptionValue(name)]));
}

export function addJudgeFlags(command: Command): Command {
  return addLimitFlags(command).option(
    '--trust',
    'run script and WebAssembly teams in this process with no limits, so that a debugger works',
  );
}

export function judgeOptionsFrom(flags: JudgeFlags): JudgeOptions & { limits: Limits } {
  return { limits: settleLimits(flags), trust: flags.trust };
}

export interface RunFlags {
  readonly games?: number;
  readonly jobs?: number;
  readonly queue?: string;
  readonly json?: boolean;
}

function evenGames(text: string): number {
  const games = wholeNumber(2, MAX_GAMES)(text);
  if (games % 2 === 1) throw new InvalidArgumentError('It must be even, because games are played in pairs.');
  return games;
}

export function addJobsFlag(command: Command): Command {
  return command.option(
    '--jobs <n>',
    'how many games to play at once (default: one for each core)',
    wholeNumber(1, MAX_JOBS),
  );
}

export function addRunFlags(command: Command, aboutGames: string): Command {
  addJobsFlag(command.option('--games <n>', aboutGames, evenGames));
  addQueueFlag(command, 'play on the workers of this Valkey or Redis server');
  return command.option('--json', 'print the result as JSON');
}

export interface DisplayFlags {
  readonly display: boolean;
  readonly tick?: number;
  readonly json?: boolean;
}

export function addDisplayFlags(command: Command): Command {
  return command
    .option('-d, --no-display', 'print the score and do not animate the game')
    .option('--tick <n>', 'open the game paused after so many ticks', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .option('--json', 'print the result as JSON');
}

export function addExamples(command: Command, examples: readonly string[]): Command {
  return command.addHelpText('after', `\nExamples:\n${examples.map((line) => `  ${line}`).join('\n')}`);
}
