// Finds good values from noisy scores: an evolutionary search, and then a final among the best that it met.
// It knows no soccer. docs/tuning.md describes the method.
import type { Chance } from '../game/chance.ts';
import type { ParamValues } from '../game/team.ts';
import type { Axis } from './axis.ts';
import type { Budget } from './budget.ts';
import { Sampler } from './sampling.ts';

const SHARE_OF_PARENTS = 0.3;
/** A candidate's scores count together with this many of its generation's mean, so one lucky trial counts for little. */
const PRIOR_TRIALS = 2;

/** Plays one trial with each of these, on seeds that no other has had, and returns their scores. */
export type ScoreTrials = (candidates: readonly ParamValues[]) => Promise<number[]>;

interface Scores {
  readonly values: ParamValues;
  trials: number;
  total: number;
  /** The mean score of the generation in which it first played. */
  readonly prior: number;
}

const keyOf = (values: ParamValues) => JSON.stringify(values);
const sum = (numbers: readonly number[]) => numbers.reduce((total, each) => total + each, 0);
const estimateOf = ({ total, trials, prior }: Scores) =>
  (total + PRIOR_TRIALS * prior) / (trials + PRIOR_TRIALS);
const distinct = (candidates: readonly ParamValues[]) => [
  ...new Map(candidates.map((values) => [keyOf(values), values])).values(),
];

/** Highest first. Equals keep their order. */
function ranked<Item>(items: Iterable<Item>, score: (item: Item) => number): Item[] {
  return Array.from(items, (item) => ({ item, score: score(item) }))
    .sort((one, other) => other.score - one.score)
    .map(({ item }) => item);
}

/** Every score so far. Equal values share a record, so a small space is measured ever more exactly. */
class History {
  readonly #scores = new Map<string, Scores>();

  add(candidates: readonly ParamValues[], scores: readonly number[]): void {
    const prior = sum(scores) / scores.length;
    for (const [index, values] of candidates.entries()) {
      const known = this.#scores.get(keyOf(values)) ?? { values, trials: 0, total: 0, prior };
      this.#scores.set(keyOf(values), known);
      known.trials++;
      known.total += scores[index];
    }
  }

  estimateFor(values: ParamValues): number {
    return estimateOf(this.#scores.get(keyOf(values)) as Scores);
  }

  best(count: number): ParamValues[] {
    return ranked(this.#scores.values(), estimateOf)
      .slice(0, count)
      .map(({ values }) => values);
  }
}

/** Returns the finalists, the likeliest first. */
async function evolve(sampler: Sampler, start: ParamValues, budget: Budget, scoreTrials: ScoreTrials) {
  const history = new History();
  const parentsOfEach: ParamValues[][] = [];
  let candidates = [start, ...sampler.firstGuesses(budget.firstCandidates - 1)];
  for (let generation = 0; generation < budget.generations; generation++) {
    const scores = await scoreTrials(candidates);
    history.add(candidates, scores);
    const parents = ranked(candidates, (values) => history.estimateFor(values)).slice(
      0,
      Math.ceil(budget.candidates * SHARE_OF_PARENTS),
    );
    parentsOfEach.push(parents);
    // The best so far plays again, so that it is not lost if it is good, and is found out if it was lucky.
    candidates = [...history.best(1), ...sampler.children(parents, budget.candidates - 1)];
  }
  const lastThird = parentsOfEach.slice(-Math.ceil(budget.generations / 3));
  const centres = [lastThird.flat(), parentsOfEach[budget.generations - 1]].map((group) =>
    sampler.centreOf(group),
  );
  const [best, ...others] = history.best(2 ** budget.finalRounds);
  return distinct([best, start, ...centres, ...others]);
}

/** Successive halving. The start wins a tie, so that a parameter with no effect is left alone. */
async function playFinal(
  entrants: ParamValues[],
  start: ParamValues,
  budget: Budget,
  scoreTrials: ScoreTrials,
) {
  let finalists = entrants.slice(0, 2 ** budget.finalRounds).map((values) => ({ values, total: 0 }));
  while (finalists.length > 1) {
    const each = Math.floor(budget.trialsPerRound / finalists.length);
    const scores = await scoreTrials(finalists.flatMap(({ values }) => Array(each).fill(values)));
    for (const [index, finalist] of finalists.entries())
      finalist.total += sum(scores.slice(index * each, (index + 1) * each));
    const startFirst = ranked(finalists, ({ values }) => Number(keyOf(values) === keyOf(start)));
    finalists = ranked(startFirst, ({ total }) => total).slice(0, Math.ceil(finalists.length / 2));
  }
  return finalists[0].values;
}

/** The best values that it finds. They depend only on the chance and the scores. */
export async function search(
  axes: ReadonlyMap<string, Axis>,
  start: ParamValues,
  budget: Budget,
  chance: Chance,
  scoreTrials: ScoreTrials,
): Promise<ParamValues> {
  const finalists = await evolve(new Sampler(axes, start, chance), start, budget, scoreTrials);
  return playFinal(finalists, start, budget, scoreTrials);
}
