// What operations do before they play: they settle the game, load the teams and choose where to play.
import { readFileSync, statSync } from 'node:fs';
import { mayWrapCode } from '../entries/downloads/file-names.ts';
import { SCENARIO_NAMES } from '../game/curriculum.ts';
import { type GameSettings, settleGame, settleScenario } from '../game/game-settings.ts';
import { OptionError, type Settings, settle } from '../game/options.ts';
import type { ValuesByTeam } from '../game/params.ts';
import type { Scenario } from '../game/scenario.ts';
import type { ParamValues } from '../game/team.ts';
import { describeValue, printable } from '../game/text.ts';
import type { Runner } from '../judge/job.ts';
import { isFile } from '../pack/folders.ts';
import { CHOICE_MARK, packTeam } from '../pack/pack.ts';
import {
  idOfTyped,
  indexOfTeam,
  readTeamArgument,
  spellTeam,
  type TeamArgument,
} from '../pack/team-argument.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import type { QueueListener } from '../queue/options.ts';
import { loadTeams } from '../run/load.ts';
import { withValues } from '../run/params.ts';
import { commandToReplay } from '../run/replay-command.ts';
import { type JudgeOptions, type RunOptions, runnerFor } from '../run/runners.ts';
import type { SidedGame } from '../stats/tally.ts';
import { nameWithValues } from '../terminal/wording.ts';
import type { Operation } from './schema.ts';

const MOST_SCENARIO_BYTES = 100_000;

/** The front that called an operation, and hears from it as it runs. */
export interface OperationCaller extends QueueListener {
  /** What should be known of a team that plays all the same. */
  warn(text: string): void;
  loaded?(teams: readonly PackedTeam[]): void;
  /** If the caller plays some of the teams itself. */
  newRunner?(): Runner;
}

const toConsole = (text: string) => console.warn(`gridsoccer: ${text}`);
export const CONSOLE: OperationCaller = { warn: toConsole, notice: toConsole };

/** A built-in team's id, a path, or a team that the caller plays itself. */
export type TeamReference = string | PackedTeam;

/** A team with its parameters set. */
export interface Participant {
  readonly team: PackedTeam;
  /** What results call it. */
  readonly id: string;
  /** How a command in this folder names it, if one can. */
  readonly typed?: string;
}

function readScenario(path: string): Scenario {
  const refusal = (reason: string) => new OptionError('scenario', `${describeValue(path)} ${reason}`);
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile()) throw refusal(`is no file, and not one of ${SCENARIO_NAMES.join(', ')}`);
  if (file.size > MOST_SCENARIO_BYTES) throw refusal(`is larger than ${MOST_SCENARIO_BYTES / 1000} kB`);
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    const reason = error instanceof SyntaxError ? 'is not JSON in UTF-8' : 'cannot be read';
    throw refusal(`${reason} (${(error as Error).message})`);
  }
}

type SettingOptions = Partial<Settings> & { readonly scenario?: Scenario | string };

/** The settings, and the file that they were read from if there is one. */
export function readSettings(options: SettingOptions): { settings: GameSettings; files: string[] } {
  const { scenario } = options;
  const known = SCENARIO_NAMES.find((name) => name === scenario);
  if (typeof scenario !== 'string' || known)
    return { settings: settleGame({ ...options, scenario: known ?? (scenario as Scenario) }), files: [] };
  const settings = settle(options);
  const read = { name: scenario, ...settleScenario(readScenario(scenario), settings.rules) };
  return { settings: { ...settings, scenario: read }, files: [scenario] };
}

/** The values for each team in order. `params` names a team by its role, or as it was given. */
export function valuesInOrder(
  params: ValuesByTeam = {},
  typed: readonly string[],
  roles: readonly string[] = [],
): ParamValues[] {
  const values = typed.map(() => ({}));
  const known = roles.slice(0, typed.length);
  for (const [name, given] of Object.entries(params)) {
    const place = known.includes(name) ? known.indexOf(name) : indexOfTeam(name, typed);
    const choices = [...new Set([...known, ...typed.map(idOfTyped)])].join(', ');
    if (place < 0)
      throw new OptionError('params', `names the team ${printable(name)}, which is none of ${choices}`);
    values[place] = { ...values[place], ...given };
  }
  return values;
}

async function packAsHandedIn(team: TeamArgument | string): Promise<PackedTeam> {
  const [path = '', ...choice] = typeof team === 'string' ? team.split(CHOICE_MARK) : [];
  if (!mayWrapCode(path) || !isFile(path)) return packTeam(team);
  // The readers of archives take time to load.
  const { packHandedIn } = await import('../entries/handed-in.ts');
  return packHandedIn(path, choice.join(CHOICE_MARK));
}

export async function loadParticipants(
  sources: readonly TeamReference[],
  options: JudgeOptions & { readonly params?: ValuesByTeam },
  caller: OperationCaller,
  roles?: readonly string[],
): Promise<Participant[]> {
  const names = sources.map((source) => (typeof source === 'string' ? source : source.id));
  const values = valuesInOrder(options.params, names, roles);
  const paths = sources.filter((source) => typeof source === 'string');
  const loaded = await loadTeams(paths, options, packAsHandedIn);
  // A warning may be the reason why a value cannot be set.
  for (const warning of new Set(loaded.flatMap(({ warnings }) => warnings))) caller.warn(warning);
  const participants = sources.map((source, place) => {
    if (typeof source !== 'string') return { team: withValues(source, values[place]), id: source.name };
    const team = withValues(loaded[paths.indexOf(source)], values[place]);
    return { team, id: idOfTyped(source), typed: spellTeam(readTeamArgument(source)) };
  });
  caller.loaded?.(loaded);
  return participants;
}

export async function setUp(
  { roles }: Operation,
  sources: readonly TeamReference[],
  options: SettingOptions & RunOptions & { readonly params?: ValuesByTeam },
  caller: OperationCaller,
) {
  const { settings, files } = readSettings(options);
  const participants = await loadParticipants(sources, options, caller, roles);
  const teams = participants.map(({ team }) => team);
  return {
    settings,
    participants,
    teams,
    /** The files that no output may replace. */
    inputs: [...files, ...teams.flatMap((team) => team.files)],
    newRunner: () => caller.newRunner?.() ?? runnerFor(teams, { ...options, queueListener: caller }),
  };
}

/** What a report calls two teams. If their names are the same, it goes by how they were given. */
export function namesOf(a: Participant, b: Participant): { a: string; b: string } {
  const nameOf = ({ team, id }: Participant) =>
    nameWithValues(a.team.name === b.team.name ? printable(id) : team.name, team.values);
  return { a: nameOf(a), b: nameOf(b) };
}

/** The command that shows a game of `a` against `b` again. There is none for a team that the caller plays. */
export function commandFor(
  a: Pick<Participant, 'typed'>,
  b: Pick<Participant, 'typed'>,
  { result, side }: { result: Parameters<typeof commandToReplay>[2]; side: SidedGame['side'] },
  { limits, scenario }: JudgeOptions & Pick<SettingOptions, 'scenario'>,
): string | undefined {
  const [west, east] = side === 'west' ? [a.typed, b.typed] : [b.typed, a.typed];
  // A file's scenario may have a name of its own, which --scenario would not know.
  const game = typeof scenario === 'string' ? { ...result, scenario: { name: scenario } } : result;
  return west && east && commandToReplay(west, east, game, limits);
}
