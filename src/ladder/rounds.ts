// Who plays next on a ladder. A round is one version against a few of its neighbours.
import type { Chance } from '../game/chance.ts';
import { ENOUGH } from '../run/batch-size.ts';
import { MEAN_RATING } from '../stats/ratings.ts';
import type { FittedVersion } from './fit.ts';

/** A version with fewer games is still being placed. */
export const GAMES_TO_PLACE = 80;
/** There is nothing left to learn of a version whose interval reaches no further than this either way. */
export const SETTLED_REACH = 40;
/** A version with no near opponent would never get there. */
export const MOST_GAMES = 600;

const MOST_OPPONENTS = 4;
const FIRST_GAMES = 4;
/** When so many neighbours want games at once, time is short, and each has more of them between two ratings. */
const CROWD = { versions: 3, leastGames: 16 };
/** Until they are rated, a version has at most this many new games for each that it has had. */
const GROWTH = 0.5;
/** The deviation of an opponent's lead. Nearer ones tell more, but would not hold the ladder's ends apart. */
const SPREAD = 160;
/** Games quicker than this count as equally quick. */
export const QUICK_MS = 1000;
/** Every so many rounds, one goes to the version that has waited longest. */
const FAIR_TURN = 4;

/** What is known of a version when a round is drawn. */
export interface Candidacy {
  readonly rating: number;
  /** Half the width of its interval. */
  readonly reach: number;
  /** Those in its rating, and those drawn since. */
  readonly games: number;
  readonly pending: number;
  readonly msPerGame: number;
  /** The number of the last round that was drawn for it, or before it came. */
  readonly lastRound: number;
}

export const UNRATED = { rating: MEAN_RATING, reach: 1000 };

export const gamesIn = ({ wins, draws, losses }: FittedVersion): number => wins + draws + losses;

export function knowledgeOf(fitted: FittedVersion): Pick<Candidacy, 'rating' | 'reach' | 'games'> {
  const [low, high] = fitted.interval;
  return { rating: fitted.rating, reach: (high - low) / 2, games: gamesIn(fitted) };
}

export interface LadderRound<Version> {
  readonly version: Version;
  readonly opponents: readonly Version[];
  /** Against each, with sides swapped. */
  readonly pairs: number;
}

const isSettled = ({ reach, games }: Pick<Candidacy, 'reach' | 'games'>): boolean =>
  games >= MOST_GAMES || (games >= GAMES_TO_PLACE && reach <= SETTLED_REACH);

function pairsWanted({ reach, games, pending }: Candidacy, leastGames: number): number {
  // An interval narrows as the root of the games.
  const toSettle = Math.min(games * (reach / SETTLED_REACH) ** 2, MOST_GAMES) - games;
  const wanted = games < GAMES_TO_PLACE ? games * GROWTH : Math.min(games * GROWTH, toSettle);
  return Math.floor((Math.max(leastGames, wanted) - pending) / 2);
}

const slowness = ({ msPerGame }: Candidacy) => Math.max(msPerGame / QUICK_MS, 1);
/** Time counts, and not games alone, so that a slow version cannot hold up the others. */
const timeHad = (version: Candidacy) => (version.games + version.pending) * slowness(version);

const isDue = (version: Candidacy, leastGames = FIRST_GAMES) =>
  !isSettled(version) && pairsWanted(version, leastGames) > 0;
/** A version that has not been timed may take any time. */
const isQuick = ({ msPerGame }: Candidacy) => msPerGame > 0 && msPerGame <= QUICK_MS;

function leastBy<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item {
  const scores = items.map(scoreOf);
  return items[scores.indexOf(Math.min(...scores))];
}

/** One is the likelier the nearer it is, the better it is known, and the less it would slow the round. */
function drawOpponent<Version extends Candidacy>(own: Version, others: readonly Version[], chance: Chance) {
  return leastBy(others, (other) => {
    const distance = ((other.rating - own.rating) ** 2 + (other.reach / 2) ** 2) / (2 * SPREAD ** 2);
    const delay = 2 * Math.max(Math.log(slowness(other) / slowness(own)), 0);
    // With Gumbel's noise added, the chance of being least goes as e to the minus the rest.
    return distance + delay + Math.log(-Math.log(chance.next()));
  });
}

/** The round of this number, to take about `ms` at most. There is none while no version wants more games. */
export function drawLadderRound<Version extends Candidacy>(
  versions: readonly Version[],
  number: number,
  ms: number,
  chance: Chance,
  leastGames = FIRST_GAMES,
): LadderRound<Version> | undefined {
  const due = versions.filter((each) => isDue(each, leastGames));
  if (due.length === 0 || versions.length < 2) return undefined;
  const claim = number % FAIR_TURN === 0 ? ({ lastRound }: Version) => lastRound : timeHad;
  const version = leastBy(due, claim);

  const others = versions.filter((other) => other !== version);
  const near = Array.from({ length: MOST_OPPONENTS }, () => drawOpponent(version, others, chance));
  const msPerPair = 2 * Math.max(...[version, ...near].map(({ msPerGame }) => msPerGame));
  const pairs = Math.max(Math.min(pairsWanted(version, leastGames), Math.floor(ms / msPerPair)), 1);
  const opponents = near.slice(0, pairs);
  return { version, opponents, pairs: Math.floor(pairs / opponents.length) };
}

/**
 * A round, and others to be played with it. A program's process costs nearly as much for one game as for twenty
 * at once, so these are all among the same few neighbours, for as long as any of them wants games.
 */
export function drawSharedRounds<Version extends Candidacy>(
  versions: readonly Version[],
  number: number,
  ms: number,
  chance: Chance,
): LadderRound<Version>[] {
  const first = drawLadderRound(versions, number, ms, chance);
  if (!first) return [];
  if (!isQuick(first.version)) return [first];
  const neighbours = versions
    .filter((other) => isDue(other) && Math.abs(other.rating - first.version.rating) <= SPREAD)
    .sort((a, b) => timeHad(a) - timeHad(b));
  const group = [...new Set([first.version, ...first.opponents, ...neighbours])]
    .filter(isQuick)
    .slice(0, ENOUGH.processes)
    .map((drawn) => ({ ...drawn, pending: drawn.pending, drawn }));
  const leastGames = neighbours.length >= CROWD.versions ? CROWD.leastGames : FIRST_GAMES;
  const rounds = [first];
  for (let msLeft = ms; ; ) {
    const { version, opponents, pairs } = rounds[rounds.length - 1];
    for (const member of group)
      for (const opponent of opponents)
        if (member.drawn === version || member.drawn === opponent) member.pending += 2 * pairs;
    msLeft -= 2 * pairs * opponents.length * version.msPerGame;
    const next = msLeft > 0 && drawLadderRound(group, number, msLeft, chance, leastGames);
    if (!next) return rounds;
    rounds.push({
      ...next,
      version: next.version.drawn,
      opponents: next.opponents.map(({ drawn }) => drawn),
    });
  }
}
