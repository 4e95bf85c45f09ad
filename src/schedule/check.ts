import { basename } from 'node:path';
import { FOLDER_LIMIT, TeamFault } from '../game/fault.ts';
import type { Recording } from '../game/match.ts';
import type { Settings } from '../game/options.ts';
import type { GameResult } from '../game/result.ts';
import type { Side } from '../game/team.ts';
import { Judge } from '../judge/judge.ts';
import type { Limits } from '../judge/limits.ts';
import type { ProcessUse } from '../judge/separate/game.ts';
import { packBuiltIn } from '../pack/built-in.ts';
import { textOf } from '../pack/program/files.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { codeIn, jobFor, type PlannedGame } from '../run/jobs.ts';
import { playOn, using } from '../run/runners.ts';
import type { Profile, TimedFunction } from '../runtime/profile.ts';
import { type Fixture, pairedGames, pairOf } from './pairs.ts';

/** Between them these bring about goals at both ends, scrums and long points. The quickest is last. */
export const TRIAL_OPPONENTS = ['cows', 'rollers', 'random', 'kickers'];
const GAMES_IN_TRIAL_BATCH = 8;
/** A game whose functions are timed gets its limits so many times over. */
const PROFILED_SLACK = 20;
/** Past this share of a limit, a slower machine or a longer game may take a team over it. */
const NEAR_SHARE = 0.5;
/** The end of a game that the meter may not have charged. */
const UNSAMPLED_MS = 35;
const MOST_REFUSED_PATHS = 5;

export interface LimitUse {
  /** The last two are of the folder in which a game may write. */
  readonly limit: keyof Limits | 'folderMb' | 'folderFiles';
  readonly used: number;
  readonly allowed: number;
  readonly share: number;
  /** Whether the share is past half. */
  readonly isNear: boolean;
}

export interface TrialGame {
  readonly opponent: string;
  /** The side of the team on trial. */
  readonly side: Side;
  readonly result: GameResult;
}

export interface Trial {
  readonly games: readonly TrialGame[];
  /** Paths outside its folder that it tried to use, and carried on without. */
  readonly refusedPaths?: readonly string[];
  /** The rest is measured only if the team forfeited nothing. */
  readonly measures?: {
    /** These include the judge's own work. */
    readonly averageTurnMs: number;
    readonly slowestTurnMs: number;
    readonly loadMs: number;
    /** Each limit that applies to the team and can be measured here. */
    readonly usage: readonly LimitUse[];
    /** For a script or a team in Python. */
    readonly slowestFunctions: readonly TimedFunction[];
    readonly repeats: boolean;
    /** For a team that is a process: whether many of its games can share one, and if not, why. */
    readonly batched?: boolean;
    readonly whyAlone?: string;
  };
}

const sameGame = (one: Recording, other: Recording) => Buffer.compare(one.actions, other.actions) === 0;

const planned = (
  { west, east, seed }: Omit<Fixture<PackedTeam>, 'side' | 'pair'>,
  settings: Settings,
): PlannedGame => ({
  west,
  east,
  settings: { ...settings, seed },
});

async function tryBatch(team: PackedTeam, settings: Settings, limits: Limits, judge: Judge) {
  const known = () => judge.whyAlone(team.id, team.code);
  const games = [...pairedGames(team, packBuiltIn('kickers'), settings.seed, 2 * GAMES_IN_TRIAL_BATCH)]
    .filter(({ side }) => side === 'east')
    .map((fixture) => planned(fixture, settings));
  const jobs = games.map((game) => jobFor(game, { west: limits, east: limits }, 'result'));
  if (!known()) await judge.play(jobs, codeIn(games));
  return { batched: !known(), whyAlone: known() };
}

const isInLanguage = ({ code }: PackedTeam, ...languages: string[]) =>
  code.kind === 'program' && languages.includes(code.language);

/** Of the team that is east. One that cannot be timed has none. */
async function profileOf(game: PlannedGame, limits: Limits, judge: Judge): Promise<Profile | undefined> {
  if (isInLanguage(game.east, 'tcl', 'any')) return undefined;
  const slack = { ...limits };
  for (const name of ['turnMs', 'loadMs', 'averageMs'] as const) slack[name] *= PROFILED_SLACK;
  try {
    const job = jobFor(game, { west: slack, east: slack }, 'result');
    return (await judge.profile(job, codeIn([game]))).used.east?.profile;
  } catch (error) {
    if (error instanceof TeamFault) return undefined;
    throw error;
  }
}

/** Libraries look for their settings in many places, so only a file that the team's code names is worth a word. */
function namedBy({ code }: PackedTeam, paths: readonly string[]): string[] {
  const modules = code.kind === 'program' ? code.files.filter(({ name }) => name.endsWith('.py')) : [];
  const text = modules.map(textOf).join('\n');
  const isNamed = (name: string) => name !== '' && ['"', "'"].some((quote) => text.includes(name + quote));
  return paths.filter((path) => isNamed(basename(path))).slice(0, MOST_REFUSED_PATHS);
}

function usageOf(amounts: Record<LimitUse['limit'], number | undefined>, limits: Limits): LimitUse[] {
  const most = { ...limits, folderMb: FOLDER_LIMIT.mb, folderFiles: FOLDER_LIMIT.files };
  return (Object.keys(amounts) as LimitUse['limit'][]).flatMap((limit) => {
    const [used, allowed] = [amounts[limit], most[limit]];
    if (used === undefined) return [];
    return { limit, used, allowed, share: used / allowed, isNear: used / allowed > NEAR_SHARE };
  });
}

/** Tries a team on both sides, as a tournament would play it. It stops after a pair with a forfeit. */
export function tryTeam(
  team: PackedTeam,
  settings: Settings,
  limits: Limits,
  signal?: AbortSignal,
): Promise<Trial> {
  return using(new Judge(), signal, async (judge) => {
    const games: TrialGame[] = [];
    for (const [pair, opponent] of TRIAL_OPPONENTS.entries()) {
      for (const fixture of pairOf(team, packBuiltIn(opponent), settings.seed, pair)) {
        const { result } = await playOn(judge, planned(fixture, settings), limits, 'result');
        games.push({ opponent, side: fixture.side, result });
      }
      if (games.some(({ result }) => result.fault)) return { games };
    }

    // One game twice: after all those others, and then in a new process.
    const opponent = TRIAL_OPPONENTS[TRIAL_OPPONENTS.length - 1];
    const game = { west: packBuiltIn(opponent), east: team, settings };
    const started = performance.now();
    const warm = await playOn(judge, game, limits, 'actions');
    const warmMs = performance.now() - started;
    const job = jobFor(game, { west: limits, east: limits }, 'actions');
    const cold = await judge.time(job, codeIn([game]));
    const worse = warm.result.fault ? warm : cold;
    games.push({ opponent, side: 'east', result: worse.result });
    if (worse.result.fault) return { games };
    const { turnMs: slowestTurnMs, loadMs } = cold.slowest.east;
    const sharing = team.code.kind === 'program' ? await tryBatch(team, settings, limits, judge) : undefined;
    const profile = await profileOf(game, limits, judge);
    const { chargedMs, memoryMb, folderMb, files } = cold.used.east as ProcessUse;
    // Both include some of the judge's work. On a busy machine the clock also includes the wait for a core.
    const averageTurnMs = Math.min(warmMs, chargedMs + UNSAMPLED_MS) / Math.max(warm.result.ticks / 2, 1);
    const writes = isInLanguage(team, 'python', 'any');
    const amounts = {
      averageMs: averageTurnMs,
      turnMs: slowestTurnMs,
      loadMs,
      memoryMb: team.code.kind === 'program' ? memoryMb : profile?.heldMb,
      folderMb: writes ? folderMb : undefined,
      folderFiles: writes ? files : undefined,
    };
    const times = { averageTurnMs, slowestTurnMs, loadMs };
    const where = { usage: usageOf(amounts, limits), slowestFunctions: profile?.functions ?? [] };
    const refusedPaths = namedBy(team, profile?.refused ?? []);
    return {
      games,
      refusedPaths,
      measures: { ...times, ...where, repeats: sameGame(warm, cold), ...sharing },
    };
  });
}
