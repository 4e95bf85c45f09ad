// A ladder of imagined versions, whose true ratings are known. The rounds and the fit are the product's.
import { sum } from '../../analysis/stats.ts';
import { Chance } from '../../game/chance.ts';
import { LadderFit } from '../../ladder/fit.ts';
import {
  type Candidacy,
  drawSharedRounds,
  GAMES_TO_PLACE,
  knowledgeOf,
  type LadderRound,
  UNRATED,
} from '../../ladder/rounds.ts';
import { ELO_PER_LOGIT } from '../../stats/ratings.ts';
import { winChance } from '../../stats/strengths.ts';
import { normal } from '../swiss/simulate.ts';

export const NEAR = 100;
const FOLLOWED_GAMES = 400;

export interface LadderExperiment {
  readonly teams: number;
  /** Of the true ratings, which are normal. */
  readonly deviation: number;
  /** Each replaces a team's version on a ladder at rest, and is no more like it than like any other. */
  readonly uploads: number;
  /** Whether an upload's opponents are drawn by lot from the whole ladder, in rounds of the same sizes. */
  readonly isRandom: boolean;
  readonly seed: number;
}

/** An upload's rating less its true one, and the reach of its interval, after so many games. */
interface Estimate {
  readonly games: number;
  readonly error: number;
  readonly reach: number;
}

type Imagined = { -readonly [Field in keyof Candidacy]: Candidacy[Field] } & { id: number; truth: number };

/** Returns each upload's estimates, one for each time that it was rated. */
export function simulateLadder({
  teams,
  deviation,
  uploads,
  isRandom,
  seed,
}: LadderExperiment): Estimate[][] {
  // The truths have a stream of their own, so that both ways of pairing place the same versions.
  const [truths, chance] = [Chance.fromSeed(2 * seed), Chance.fromSeed(2 * seed + 1)];
  const fit = new LadderFit();
  let [made, rounds] = [0, 0];
  const newVersion = (): Imagined => ({
    id: made++,
    truth: deviation * normal(truths),
    ...{ ...UNRATED, games: 0, pending: 0, msPerGame: 1, lastRound: 0 },
  });
  const ladder = Array.from({ length: teams }, newVersion);

  function play({ version, opponents, pairs }: LadderRound<Imagined>, upload?: Imagined): void {
    version.lastRound = rounds;
    const others = ladder.filter((other) => other !== version);
    for (const drawn of opponents) {
      const opponent = isRandom && version === upload ? others[chance.below(others.length)] : drawn;
      const chanceToWin = winChance((version.truth - opponent.truth) / ELO_PER_LOGIT);
      for (let game = 0; game < 2 * pairs; game++) {
        // Rounds stop short at the number of games that the target names.
        if (
          version === upload &&
          version.games < GAMES_TO_PLACE &&
          version.games + version.pending === GAMES_TO_PLACE
        )
          return;
        fit.add([
          { west: version.id, east: opponent.id, winner: chance.next() < chanceToWin ? 'west' : 'east' },
        ]);
        version.pending++;
        opponent.pending++;
      }
    }
  }

  /** Plays every round that is due and refits. Returns false at rest. */
  function advance(upload?: Imagined): boolean {
    const draw = () => drawSharedRounds(ladder, ++rounds, Infinity, chance);
    const isCut = () => upload?.pending && upload.games + upload.pending === GAMES_TO_PLACE;
    for (let drawn = draw(); drawn.length > 0 && !isCut(); drawn = draw())
      for (const round of drawn) play(round, upload);
    if (ladder.every(({ pending }) => pending === 0)) return false;
    const ratings = fit.ratings(ladder.map(({ id }) => id));
    for (const version of ladder) {
      const fitted = ratings.get(version.id);
      if (fitted) Object.assign(version, knowledgeOf(fitted), { pending: 0 });
    }
    return true;
  }

  while (advance());
  return Array.from({ length: uploads }, () => {
    const upload = newVersion();
    ladder[truths.below(teams)] = upload;
    const estimates: Estimate[] = [];
    while (advance(upload)) {
      // Ratings say only how far apart teams are, so the two scales are matched at the ladder's mean.
      const shift = sum(ladder.map(({ rating, truth }) => rating - truth)) / teams;
      if (upload.games <= FOLLOWED_GAMES)
        estimates.push({
          games: upload.games,
          error: upload.rating - shift - upload.truth,
          reach: upload.reach,
        });
    }
    return estimates;
  });
}

export interface Placing {
  /** The share of uploads within 100 points after 80 games, and the share whose interval then held the truth. */
  readonly near: number;
  readonly covered: number;
  readonly rootMeanSquare: number;
  /** The mean number of games after which an upload stayed within 100 points. One that never did counts 400. */
  readonly gamesNeeded: number;
}

export function placingOf(uploads: readonly Estimate[][]): Placing {
  const mean = (values: readonly number[]) => sum(values) / values.length;
  const placed = uploads.map(
    (estimates) => estimates.findLast(({ games }) => games <= GAMES_TO_PLACE) as Estimate,
  );
  const gamesNeededBy = (estimates: Estimate[]) =>
    estimates[estimates.findLastIndex(({ error }) => Math.abs(error) > NEAR) + 1]?.games ?? FOLLOWED_GAMES;
  return {
    near: mean(placed.map(({ error }) => Number(Math.abs(error) <= NEAR))),
    covered: mean(placed.map(({ error, reach }) => Number(Math.abs(error) <= reach))),
    rootMeanSquare: Math.sqrt(mean(placed.map(({ error }) => error ** 2))),
    gamesNeeded: mean(uploads.map(gamesNeededBy)),
  };
}
