// Plays trials on a runner, or finds them in the journal. A trial is a pair of games against each opponent.
import { gameOutcomeOf, type PairRecord } from '../formats/journal.ts';
import type { Settings } from '../game/options.ts';
import { type GameOutcome, type GameResult, resultOf } from '../game/result.ts';
import type { ParamValues } from '../game/team.ts';
import type { Runner } from '../judge/job.ts';
import type { Limits } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import type { PlannedGame } from '../run/jobs.ts';
import { playSchedule } from '../run/scheduler.ts';
import { type Pair, PairCollector, pairOf } from '../schedule/pairs.ts';
import type { TuningJournal } from './journal.ts';

export interface TrialSetup {
  readonly team: PackedTeam;
  readonly opponents: readonly PackedTeam[];
  readonly settings: Settings;
  readonly limits: Limits;
  readonly runner: Runner;
  readonly journal: TuningJournal | undefined;
  /** Is told of each group of games, whether it was played or found. */
  readonly onGames: (count: number) => void;
  /** Is told when a list of trials is complete, unless the journal held them all. */
  readonly onPlayed: () => void;
}

/** The trial's number settles its seeds. */
function planPair(params: ParamValues, trial: number, opponent: number, setup: TrialSetup) {
  const { team, opponents, settings, journal } = setup;
  const fixtures = pairOf(team, opponents[opponent], settings.seed, trial * opponents.length + opponent);
  const wanted = { params, opponent, seed: fixtures[0].seed };
  const games = fixtures.map(
    ({ west, east, side, seed }): PlannedGame => ({
      west,
      east,
      settings: { ...settings, seed },
      params: { [side]: params },
    }),
  );
  return { wanted, games, outcomes: journal?.find(wanted)?.games };
}

function wholeResult({ west, east, settings, params }: PlannedGame, outcome: GameOutcome): GameResult {
  const values = { west: west.values, east: east.values, ...params };
  return resultOf(settings, { west: west.name, east: east.name }, values, outcome);
}

/** Plays a trial with each candidate, and returns each trial's pairs. */
export async function playTrials(
  trials: readonly { readonly values: ParamValues; readonly number: number }[],
  setup: TrialSetup,
): Promise<Pair<GameResult>[][]> {
  const { opponents, runner, limits, journal, onGames, onPlayed } = setup;
  const plans = trials.map(({ values, number }) =>
    opponents.map((_, index) => planPair(values, number, index, setup)),
  );
  const schedule = plans
    .flat()
    .flatMap((plan) => plan.games.map((game, index) => ({ ...game, outcome: plan.outcomes?.[index] })));
  onGames(schedule.filter(({ outcome }) => outcome).length);

  const collector = new PairCollector<GameOutcome>();
  const unplayed = plans.flat().filter(({ outcomes }) => !outcomes);
  await playSchedule(schedule, runner, limits, (_, results) => {
    const records: PairRecord[] = [];
    for (const pair of collector.add(results.map(gameOutcomeOf))) {
      const plan = unplayed.shift() as (typeof unplayed)[number];
      plan.outcomes = [...pair];
      records.push({ ...plan.wanted, games: plan.outcomes });
    }
    journal?.add(records);
    onGames(results.length);
  });
  if (schedule.some(({ outcome }) => !outcome)) onPlayed();
  return plans.map((pairs) =>
    pairs.map(({ games, outcomes }) => {
      const [asWest, asEast] = outcomes as PairRecord['games'];
      return [wholeResult(games[0], asWest), wholeResult(games[1], asEast)];
    }),
  );
}
