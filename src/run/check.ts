import type { Recording } from '../game/match.ts';
import type { Settings } from '../game/options.ts';
import type { GameResult } from '../game/result.ts';
import { otherSide, SIDES, type Side } from '../game/team.ts';
import type { Job } from '../judge/job.ts';
import { Judge } from '../judge/judge.ts';
import type { Limits } from '../judge/limits.ts';
import { packBuiltIn } from '../pack/built-in.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { pairSeed } from '../stats/pairs.ts';

/** Between them these bring about goals at both ends, scrums and long points. The quickest is last. */
const OPPONENTS = ['cows', 'rollers', 'random', 'kickers'];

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
  };
}

const sameGame = (one: Recording, other: Recording) => Buffer.compare(one.actions, other.actions) === 0;

/** Tries a team on both sides, as a tournament would play it. It stops after a pair with a forfeit. */
export async function tryTeam(
  team: PackedTeam,
  settings: Settings,
  limits: Partial<Limits> | undefined,
): Promise<Trial> {
  const judge = new Judge([team, ...OPPONENTS.map(packBuiltIn)], { limits });
  const jobFor = (opponent: string, side: Side, seed: number) =>
    ({ ...settings, seed, [side]: team.hash, [otherSide(side)]: packBuiltIn(opponent).hash }) as Job;
  try {
    const games: TrialGame[] = [];
    for (const [pair, opponent] of OPPONENTS.entries()) {
      for (const side of SIDES) {
        const [{ result }] = await judge.play([jobFor(opponent, side, pairSeed(settings.seed, pair))]);
        games.push({ opponent, side, result });
      }
      if (games.some(({ result }) => result.fault)) return { games };
    }

    // One game twice: after all those others, and then in a new process.
    const opponent = OPPONENTS[OPPONENTS.length - 1];
    const job = jobFor(opponent, 'east', settings.seed);
    const started = performance.now();
    const [warm] = await judge.play([job], 'actions');
    const averageTurnMs = (performance.now() - started) / Math.max(warm.result.ticks / 2, 1);
    const { recording: cold, slowest } = await judge.inspect(job, team.hash);
    const worse = warm.result.fault ? warm : cold;
    games.push({ opponent, side: 'east', result: worse.result });
    if (worse.result.fault) return { games };
    const measures = { averageTurnMs, slowestTurnMs: slowest.turnMs, loadMs: slowest.loadMs };
    return { games, measures: { ...measures, repeats: sameGame(warm, cold) } };
  } finally {
    await judge.close();
  }
}
