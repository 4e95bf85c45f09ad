import { faultsOf, type GameResult } from '../game/result.ts';
import { otherSide, type Side } from '../game/team.ts';
import { winRateInterval } from './pairs.ts';
import { NO_POINTS, type PointShare, pointShareOf, withPair } from './point-share.ts';

/** How team A has fared against team B. */
export interface Summary extends PointShare {
  readonly games: number;
  readonly wins: number;
  readonly losses: number;
  readonly draws: number;
  /** Games that ended as a stalemate, whoever was ahead. */
  readonly stalemates: number;
  /** Games that B forfeited, and games that A did. */
  readonly forfeitsFor: number;
  readonly forfeitsAgainst: number;
  readonly pointsFor: number;
  readonly pointsAgainst: number;
  readonly ticks: number;
  /** A draw is half a win. With no games it is one half. */
  readonly winRate: number;
  /** 95%, with a pair of games as one sample. */
  readonly interval: readonly [number, number];
}

/** A game, and the side on which A played it. */
export interface SidedGame {
  readonly result: GameResult;
  readonly side: Side;
}

/** What the studio shows of a comparison, as plain data. */
export interface TallyReport {
  readonly summary: Summary;
  readonly worstLoss?: SidedGame;
  /** Team A's. */
  readonly firstFault?: SidedGame;
}

const marginOf = ({ result, side }: SidedGame) => result[side].score - result[otherSide(side)].score;

/** A team's points as its share counts them. A lead must not outweigh a forfeit, so that is a game lost to nil. */
function countedPoints(result: GameResult, side: Side): number {
  if (!result.fault) return result[side].score;
  return result.fault.side === side ? 0 : result.points;
}

/** Adds up pairs of games for team A, in constant memory. */
export class Tally {
  readonly pairCounts = [0, 0, 0, 0, 0];
  pointSums = NO_POINTS;
  #pointsToWin = 1;
  /** The first of the losses by the widest margin. */
  worstLoss: SidedGame | undefined;
  /** For each team, the first game that it forfeited or, if there is none, the first in which it failed in `gameOver`. */
  readonly firstFault: { a?: SidedGame; b?: SidedGame } = {};
  readonly #totals = {
    games: 0,
    wins: 0,
    losses: 0,
    draws: 0,
    stalemates: 0,
    forfeitsFor: 0,
    forfeitsAgainst: 0,
    pointsFor: 0,
    pointsAgainst: 0,
    ticks: 0,
  };

  addPair(asWest: GameResult, asEast: GameResult): void {
    const halfWins =
      this.#add({ result: asWest, side: 'west' }) + this.#add({ result: asEast, side: 'east' });
    this.pairCounts[halfWins]++;
    const own = countedPoints(asWest, 'west') + countedPoints(asEast, 'east');
    const other = countedPoints(asWest, 'east') + countedPoints(asEast, 'west');
    this.pointSums = withPair(this.pointSums, own, other, halfWins - 2);
    this.#pointsToWin = asWest.points;
  }

  get games(): number {
    return this.#totals.games;
  }

  get summary(): Summary {
    const { games, wins, draws } = this.#totals;
    const interval = winRateInterval(this.pairCounts);
    const winRate = games === 0 ? 0.5 : (wins + draws / 2) / games;
    return { ...this.#totals, winRate, interval, ...pointShareOf(this.pointSums, this.#pointsToWin) };
  }

  get report(): TallyReport {
    return { summary: this.summary, worstLoss: this.worstLoss, firstFault: this.firstFault.a };
  }

  /** Returns A's half wins: 0, 1 or 2. */
  #add(game: SidedGame): number {
    const { result, side } = game;
    const totals = this.#totals;
    totals.games++;
    totals.ticks += result.ticks;
    totals.pointsFor += result[side].score;
    totals.pointsAgainst += result[otherSide(side)].score;
    if (result.ending === 'stalemate') totals.stalemates++;
    if (result.fault) totals[result.fault.side === side ? 'forfeitsAgainst' : 'forfeitsFor']++;
    for (const fault of faultsOf(result)) {
      const team = fault.side === side ? 'a' : 'b';
      const isFirstForfeit =
        fault === result.fault && totals[team === 'a' ? 'forfeitsAgainst' : 'forfeitsFor'] === 1;
      if (isFirstForfeit || !this.firstFault[team]) this.firstFault[team] = game;
    }

    if (result.winner === null) {
      totals.draws++;
      return 1;
    }
    if (result.winner === side) {
      totals.wins++;
      return 2;
    }
    totals.losses++;
    if (!this.worstLoss || marginOf(game) < marginOf(this.worstLoss)) this.worstLoss = game;
    return 0;
  }
}
