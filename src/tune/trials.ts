// Plays trials on a runner, or finds them in the journal. A trial is a pair of games against each opponent.
import type { Settings } from '../game/options.ts';
import type { GameResult } from '../game/result.ts';
import { otherSide, type ParamValues, SIDES, type Side } from '../game/team.ts';
import type { Runner } from '../judge/job.ts';
import type { Limits } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { playSchedule, type ScheduledGame } from '../run/scheduler.ts';
import { pairSeed } from '../stats/pairs.ts';
import type { Journal, PlayedPair, WantedPair } from './journal.ts';

/** The team's game as west, and as east. */
export type Pair = readonly [GameResult, GameResult];

export interface TrialSetup {
  readonly team: PackedTeam;
  readonly opponents: readonly PackedTeam[];
  readonly settings: Settings;
  readonly limits: Limits;
  readonly runner: Runner;
  readonly journal: Journal | undefined;
  /** Is told of each group of games, whether it was played or found. */
  readonly onGames: (count: number) => void;
}

function recordOf({ west, east, winner, ending, ticks, fault }: GameResult): PlayedPair['games'][number] {
  return { score: { west: west.score, east: east.score }, winner, ending, ticks, fault };
}

function gameOf(pair: WantedPair, side: Side, { team, opponents, settings }: TrialSetup) {
  const teams = { [side]: team, [otherSide(side)]: opponents[pair.opponent] } as Record<Side, PackedTeam>;
  return { ...teams, settings: { ...settings, seed: pair.seed }, params: { [side]: pair.params } };
}

function resultOf(pair: PlayedPair, side: Side, setup: TrialSetup): GameResult {
  const { score, ...outcome } = pair.games[SIDES.indexOf(side)];
  const game = gameOf(pair, side, setup);
  const [west, east] = SIDES.map((each) => ({
    name: game[each].name,
    score: score[each],
    params: game.params[each] ?? game[each].values,
  }));
  return { ...game.settings, west, east, ...outcome };
}

async function playPairs(wanted: readonly WantedPair[], setup: TrialSetup): Promise<PlayedPair[]> {
  const { runner, limits, journal, onGames } = setup;
  const played = wanted.map((pair) => journal?.find(pair));
  onGames(2 * played.filter(Boolean).length);
  const schedule: (ScheduledGame & { index: number })[] = wanted.flatMap((pair, index) =>
    SIDES.map((side, game) => ({ ...gameOf(pair, side, setup), index, outcome: played[index]?.games[game] })),
  );
  let asWest: GameResult | undefined;
  await playSchedule(schedule, runner, limits, (games, results) => {
    const finished: PlayedPair[] = [];
    for (const [at, { index }] of games.entries()) {
      if (asWest) {
        played[index] = { ...wanted[index], games: [recordOf(asWest), recordOf(results[at])] };
        finished.push(played[index]);
      }
      asWest = asWest ? undefined : results[at];
    }
    journal?.add(finished);
    onGames(results.length);
  });
  return played as PlayedPair[];
}

/** Plays a trial with each candidate. The trial's number settles its seeds. Returns each trial's pairs. */
export async function playTrials(
  trials: readonly { readonly values: ParamValues; readonly number: number }[],
  setup: TrialSetup,
): Promise<Pair[][]> {
  const { opponents, settings } = setup;
  const wanted = trials.flatMap(({ values, number }) =>
    opponents.map((_, opponent) => ({
      params: values,
      opponent,
      seed: pairSeed(settings.seed, number * opponents.length + opponent),
    })),
  );
  const pairs = (await playPairs(wanted, setup)).map(
    (pair): Pair => [resultOf(pair, 'west', setup), resultOf(pair, 'east', setup)],
  );
  return trials.map((_, index) => pairs.slice(index * opponents.length, (index + 1) * opponents.length));
}
