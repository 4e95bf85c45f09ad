import type { Fault } from '../game/fault.ts';
import type { Settings } from '../game/options.ts';
import { faultsOf } from '../game/result.ts';
import type { ParamValues } from '../game/team.ts';
import { printable, shorten } from '../game/text.ts';
import { settleLimits } from '../judge/limits.ts';
import { pathOfBuiltIn } from '../pack/pack.ts';
import { readTeamArgument, spellTeam } from '../pack/team-argument.ts';
import { type LimitUse, type Trial, tryTeam } from '../schedule/check.ts';
import { CHECK } from './operations.ts';
import type { OptionsOf } from './schema.ts';
import { type OperationCaller, setUp, valuesInOrder } from './setup.ts';

export interface CheckResult extends Settings, Partial<NonNullable<Trial['measures']>> {
  readonly name: string;
  readonly params?: ParamValues;
  /** Whether it forfeited nothing. Only then is it measured. */
  readonly ok: boolean;
  readonly games: number;
  readonly faults: readonly (Fault & { readonly opponent: string; readonly seed: number })[];
}

export const LIMIT_WORDS: Record<LimitUse['limit'], { readonly label: string; readonly unit: string }> = {
  averageMs: { label: 'Time per turn', unit: 'ms' },
  turnMs: { label: 'Slowest turn', unit: 'ms' },
  loadMs: { label: 'Loading', unit: 'ms' },
  memoryMb: { label: 'Memory', unit: 'MB' },
  folderMb: { label: 'Folder size', unit: 'MB' },
  folderFiles: { label: 'Folder contents', unit: 'files' },
};

function describeNearLimit({ limit, share }: LimitUse): string {
  const { label, unit } = LIMIT_WORDS[limit];
  const risk = unit === 'ms' ? 'A slower machine' : 'A longer game';
  return `${label.toLowerCase()} is at ${Math.round(100 * share)}% of its limit. ${risk} could make the team forfeit.`;
}

/** Tries a team as a tournament would play it. */
export async function checkTeam(typed: string, options: OptionsOf<typeof CHECK>, caller: OperationCaller) {
  const argument = readTeamArgument(typed);
  // A built-in team would run unmeasured, so it is tried from its file.
  const source = argument.kind === 'built-in' ? pathOfBuiltIn(argument.id) : typed;
  const params = { team: valuesInOrder(options.params, [typed], CHECK.roles)[0] };
  const { settings, teams } = await setUp(CHECK, [source], { ...options, params }, caller);
  const {
    games,
    measures,
    refusedPaths = [],
  } = await tryTeam(teams[0], settings, settleLimits(options.limits), options.signal);
  for (const use of measures?.usage ?? []) if (use.isNear) caller.warn(describeNearLimit(use));
  for (const path of refusedPaths)
    caller.warn(
      `the team was refused ${printable(shorten(path, 200))}, which is outside its folder, and played without it. Keep its files beside it, and name them by their paths from there.`,
    );
  const result: CheckResult = {
    ...settings,
    name: teams[0].name,
    params: teams[0].values,
    ok: games.every((game) => !game.result.fault),
    games: games.length,
    faults: games.flatMap(({ opponent, result }) =>
      faultsOf(result).map((fault) => ({ ...fault, opponent, seed: result.seed })),
    ),
    ...measures,
  };
  return { result, games, measures, typed: spellTeam(argument) };
}
