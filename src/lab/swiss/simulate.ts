// A Swiss tournament of imagined teams, whose true ratings are known. The draw and the ranking are the product's.
import { sum } from '../../analysis/stats.ts';
import { Chance } from '../../game/chance.ts';
import { rankByRating } from '../../results/ranking.ts';
import { drawOrder, nextRound, type Round } from '../../schedule/swiss.ts';
import { rate } from '../../stats/ratings.ts';

export interface Experiment {
  readonly teams: number;
  /** Of the true ratings, which are normal. */
  readonly deviation: number;
  readonly rounds: number;
  readonly gamesPerPairing: number;
  /** How many of the teams enter only after the last round. */
  readonly late?: number;
  readonly seed: number;
}

export interface SimulatedSwiss {
  readonly games: number;
  /** Spearman's, of the standings with the true order. */
  readonly correlation: number;
}

/** By the Box-Muller transform. */
export const normal = (chance: Chance): number =>
  Math.sqrt(-2 * Math.log(1 - chance.next())) * Math.cos(2 * Math.PI * chance.next());

/** `order` holds each team's true place, from 0. */
export function rankCorrelation(order: readonly number[]): number {
  const size = order.length;
  return 1 - (6 * sum(order.map((truePlace, place) => (truePlace - place) ** 2))) / (size * (size ** 2 - 1));
}

export function simulate(experiment: Experiment): SimulatedSwiss {
  const { teams, deviation, rounds, gamesPerPairing, late = 0, seed } = experiment;
  const chance = Chance.fromSeed(seed);
  const strengths = Array.from({ length: teams }, () => deviation * normal(chance));
  const all = [...strengths.keys()];
  const wins = all.map(() => all.map(() => 0));
  const formOf = (team: number) => ({
    wins: sum(wins[team]),
    draws: 0,
    losses: sum(wins.map((row) => row[team])),
  });

  const drawn: Round<number>[] = [];
  for (const entered of [all.slice(late), all]) {
    for (;;) {
      const order = drawOrder(entered, formOf, () => chance.next());
      const round = nextRound(order, drawn, rounds);
      if (!round) break;
      drawn.push(round);
      for (const [a, b] of round.pairings) {
        const chanceOfA = 1 / (1 + 10 ** ((strengths[b] - strengths[a]) / 400));
        for (let game = 0; game < gamesPerPairing; game++) {
          if (chance.next() < chanceOfA) wins[a][b]++;
          else wins[b][a]++;
        }
      }
    }
  }

  const ratings = rate(wins);
  const trueOrder = all.toSorted((a, b) => strengths[b] - strengths[a]);
  // These games have no score, so each counts as a point.
  const contenders = all.map((id) => ({ id, pointsFor: formOf(id).wins, pointsAgainst: formOf(id).losses }));
  const standings = rankByRating(contenders, ({ id }) => ratings[id].rating);
  return {
    games: sum(wins.map(sum)),
    correlation: rankCorrelation(standings.map(({ team }) => trueOrder.indexOf(team.id))),
  };
}
