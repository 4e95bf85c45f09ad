// A tuning run from start to finish: the search, and then the test on seeds that the search never had.
import { Chance } from '../game/chance.ts';
import type { Fault } from '../game/fault.ts';
import { type Settings, settle } from '../game/options.ts';
import { noSuchParam, ParamError, requireParams, valuesOf } from '../game/params.ts';
import type { GameResult } from '../game/result.ts';
import { type ParamValues, SIDES } from '../game/team.ts';
import type { Runner } from '../judge/job.ts';
import { settleLimits } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { withValues } from '../run/params.ts';
import { type RunOptions, using } from '../run/runners.ts';
import type { Pair } from '../schedule/pairs.ts';
import type { Gain } from '../stats/gain.ts';
import type { SidedGame } from '../stats/tally.ts';
import { type Axis, axisOf, type ValueAtEdge, valuesAtEdges } from './axis.ts';
import { type Budget, budgetFor, DEFAULT_TUNING_GAMES } from './budget.ts';
import { type JournalOptions, withJournal } from './journal.ts';
import { gainsBetween, meanScore, type Performance, performanceOf, scoreGame } from './scores.ts';
import { search } from './search.ts';
import { playTrials, type TrialSetup } from './trials.ts';

/** `api/operations.ts` describes those that users give. */
export interface RunTuningOptions extends Partial<Settings>, RunOptions, JournalOptions {
  readonly games?: number;
  readonly only?: readonly string[];
  readonly start?: ParamValues;
  readonly onProgress?: (played: number, games: number) => void;
  /**
   * The reports from which to estimate the time. Each ends a stage that the journal did not hold, when no game is
   * half played. So the first comes after the first generation, whose wild values make games unlike the later ones.
   */
  readonly onStage?: (played: number, games: number) => void;
}

/** The same test games with the starting values and with the best. */
interface BeforeAndAfter {
  readonly before: Performance;
  readonly after: Performance;
}

export interface Tuning extends Settings, BeforeAndAfter {
  /** The best values that were found, and those from which the search started. */
  readonly params: ParamValues;
  readonly start: ParamValues;
  /** The searched parameters whose best value is at an end of its range, or next to it. */
  readonly atEdge: readonly ValueAtEdge[];
  /** The win rate after, less that before. */
  readonly gain: Gain['difference'];
  readonly gainInterval: Gain['interval'];
  /** By the win rate or, if that cannot tell, by the lead in points. */
  readonly verdict: Gain['verdict'];
  readonly opponents: readonly (BeforeAndAfter & { readonly name: string; readonly params?: ParamValues })[];
  /** All that the run took, and those of them that the team forfeited. */
  readonly games: number;
  readonly forfeits: number;
}

interface Forfeit extends SidedGame {
  readonly fault: Fault;
  /** Its place in the list of opponents. */
  readonly opponent: number;
}

export interface TuningReport {
  readonly tuning: Tuning;
  readonly firstForfeit?: Forfeit;
}

function axesOf(team: PackedTeam, only: readonly string[] | undefined): Map<string, Axis> {
  const params = requireParams(team, 'tune');
  const unknown = only?.find((name) => !Object.hasOwn(params, name));
  if (unknown !== undefined) throw noSuchParam(team, unknown, 'tune');
  const axes = Object.entries(params)
    .filter(([name]) => only?.includes(name) ?? true)
    .map(([name, param]) => [name, axisOf(param)] as const)
    .filter(([, { size }]) => size > 1);
  if (axes.length === 0) throw new ParamError('cannot tune: no parameter to search has more than one value');
  return new Map(axes);
}

function forfeitsIn(trial: readonly Pair<GameResult>[]): Forfeit[] {
  return trial.flatMap((pair, opponent) =>
    SIDES.flatMap((side, game) => {
      const result = pair[game];
      return result.fault?.side === side ? { result, side, fault: result.fault, opponent } : [];
    }),
  );
}

async function searchAndTest(
  axes: ReadonlyMap<string, Axis>,
  budget: Budget,
  setup: TrialSetup,
): Promise<TuningReport> {
  const { team, opponents, settings } = setup;
  const start = valuesOf(team.params ?? {}, team.values);
  const forfeits: Forfeit[] = [];
  let games = 0;
  async function play(candidates: readonly ParamValues[], numberOf: (index: number) => number) {
    const trials = candidates.map((values, index) => ({ values, number: numberOf(index) }));
    const played = await playTrials(trials, setup);
    games += 2 * played.length * opponents.length;
    for (const pairs of played) forfeits.push(...forfeitsIn(pairs));
    return played;
  }

  // The test has the first trials' seeds, so that `compare` can play its games again.
  const { testTrials } = budget;
  let nextTrial = testTrials;
  const best = await search(axes, start, budget, Chance.fromSeed(settings.seed), async (candidates) =>
    (await play(candidates, () => nextTrial++)).map((pairs) => meanScore(pairs, scoreGame)),
  );
  const test = (values: ParamValues) => play(Array(testTrials).fill(values), (index) => index);
  const before = await test(start);
  const after = Object.keys(start).every((name) => best[name] === start[name]) ? before : await test(best);

  const { gain, leadGain } = gainsBetween(before.flat(), after.flat());
  const tuning: Tuning = {
    ...settings,
    params: best,
    start,
    atEdge: valuesAtEdges(axes, best),
    before: performanceOf(before.flat()),
    after: performanceOf(after.flat()),
    gain: gain.difference,
    gainInterval: gain.interval,
    verdict: gain.verdict === 'undecided' && gain.difference >= 0 ? leadGain.verdict : gain.verdict,
    opponents: opponents.map(({ name, values }, index) => ({
      name,
      ...(values && { params: values }),
      before: performanceOf(before.map((pairs) => pairs[index])),
      after: performanceOf(after.map((pairs) => pairs[index])),
    })),
    games,
    forfeits: forfeits.length,
  };
  return { tuning, firstForfeit: forfeits[0] };
}

/** Searches a team's parameters, from the values that it has. Rejects with the signal's reason if it is stopped. */
export async function runTuning(
  loaded: PackedTeam,
  opponents: readonly PackedTeam[],
  options: RunTuningOptions,
  runner: Runner,
): Promise<TuningReport> {
  const team = withValues(loaded, options.start);
  const { games = DEFAULT_TUNING_GAMES, signal, onProgress, onStage } = options;
  const asked = settle(options);
  const limits = settleLimits(options.limits);
  if (opponents.length === 0) throw new ParamError('against must name at least one team');
  const axes = axesOf(team, options.only);
  const budget = budgetFor(games, opponents.length);
  const header = {
    ...asked,
    limits,
    team: team.hash,
    opponents: opponents.map(({ hash, values }) => ({ hash, params: values })),
  };
  const inputs = [team, ...opponents].flatMap(({ files }) => files);
  let played = 0;
  function onGames(count: number): void {
    played += count;
    onProgress?.(played, budget.games);
  }

  return withJournal({ header, seedWasGiven: options.seed !== undefined, inputs }, options, (journal) => {
    const settings = { ...asked, seed: journal?.header?.seed ?? asked.seed };
    const onPlayed = () => onStage?.(played, budget.games);
    const setup = { team, opponents, settings, limits, runner, journal, onGames, onPlayed };
    return using(runner, signal, () => searchAndTest(axes, budget, setup));
  });
}
