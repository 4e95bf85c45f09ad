import type { Recording } from '../game/match.ts';
import type { Settings } from '../game/options.ts';
import type { GameResult } from '../game/result.ts';
import type { Side } from '../game/team.ts';
import { Judge } from '../judge/judge.ts';
import type { Limits } from '../judge/limits.ts';
import { packBuiltIn } from '../pack/built-in.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { codeIn, jobFor, type PlannedGame } from '../run/jobs.ts';
import { playOn, using } from '../run/runners.ts';
import { type Fixture, pairedGames, pairOf } from './pairs.ts';

/** Between them these bring about goals at both ends, scrums and long points. The quickest is last. */
const OPPONENTS = ['cows', 'rollers', 'random', 'kickers'];
const GAMES_IN_TRIAL_BATCH = 8;

export interface TrialGame {
  readonly opponent: string;
  /** The side of the team on trial. */
  readonly side: Side;
  readonly result: GameResult;
}

export interface Trial {
  readonly games: readonly TrialGame[];
  /** The rest is measured only if the team forfeited nothing. */
  readonly measures?: {
    /** By the clock, and so including the judge's own work. */
    readonly averageTurnMs: number;
    readonly slowestTurnMs: number;
    readonly loadMs: number;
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

/** Tries a team on both sides, as a tournament would play it. It stops after a pair with a forfeit. */
export function tryTeam(
  team: PackedTeam,
  settings: Settings,
  limits: Limits,
  signal?: AbortSignal,
): Promise<Trial> {
  return using(new Judge(), signal, async (judge) => {
    const games: TrialGame[] = [];
    for (const [pair, opponent] of OPPONENTS.entries()) {
      for (const fixture of pairOf(team, packBuiltIn(opponent), settings.seed, pair)) {
        const { result } = await playOn(judge, planned(fixture, settings), limits, 'result');
        games.push({ opponent, side: fixture.side, result });
      }
      if (games.some(({ result }) => result.fault)) return { games };
    }

    // One game twice: after all those others, and then in a new process.
    const opponent = OPPONENTS[OPPONENTS.length - 1];
    const game = { west: packBuiltIn(opponent), east: team, settings };
    const started = performance.now();
    const warm = await playOn(judge, game, limits, 'actions');
    const averageTurnMs = (performance.now() - started) / Math.max(warm.result.ticks / 2, 1);
    const job = jobFor(game, { west: limits, east: limits }, 'actions');
    const cold = await judge.time(job, codeIn([game]));
    const worse = warm.result.fault ? warm : cold;
    games.push({ opponent, side: 'east', result: worse.result });
    if (worse.result.fault) return { games };
    const { turnMs: slowestTurnMs, loadMs } = cold.slowest.east;
    const sharing = team.code.kind === 'program' ? await tryBatch(team, settings, limits, judge) : undefined;
    return {
      games,
      measures: { averageTurnMs, slowestTurnMs, loadMs, repeats: sameGame(warm, cold), ...sharing },
    };
  });
}
