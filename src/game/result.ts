import type { Fault } from './fault.ts';
import type { GameSettings } from './game-settings.ts';
import type { ValuesByTeam } from './params.ts';
import { otherSide, type ParamValues, type Side } from './team.ts';

interface TeamResult {
  readonly name: string;
  readonly score: number;
  /** The parameters that were set, if any were. */
  readonly params?: ParamValues;
}

export interface GameResult extends GameSettings {
  readonly west: TeamResult;
  readonly east: TeamResult;
  readonly winner: Side | null;
  readonly ending: 'points' | 'stalemate' | 'tick-limit' | 'forfeit';
  readonly ticks: number;
  /** Why the game was forfeited. */
  readonly fault?: Fault;
  /** Faults in `gameOver`, which change no result. */
  readonly gameOverFaults?: readonly Fault[];
}

/** What playing adds to a game's settings and teams. */
export interface GameOutcome
  extends Pick<GameResult, 'winner' | 'ending' | 'ticks' | 'fault' | 'gameOverFaults'> {
  readonly score: Readonly<Record<Side, number>>;
}

export function resultOf(
  { rules, kickerFollows, seed, points, scenario }: GameSettings,
  names: Readonly<Record<Side, string>>,
  params: ValuesByTeam<Side> | undefined,
  { score, winner, ending, ticks, fault, gameOverFaults }: GameOutcome,
): GameResult {
  const team = (side: Side) => ({
    name: names[side],
    score: score[side],
    ...(params?.[side] && { params: params[side] }),
  });
  return {
    rules,
    kickerFollows,
    seed,
    points,
    ...(scenario && { scenario }),
    west: team('west'),
    east: team('east'),
    winner,
    ending,
    ticks,
    ...(fault && { fault }),
    ...(gameOverFaults?.length ? { gameOverFaults } : undefined),
  };
}

/** Why no game could have ended so, if none could. */
export function contradictionOf(
  { score, winner, ending, ticks, fault }: GameOutcome,
  { points, scenario }: Pick<GameSettings, 'points' | 'scenario'>,
): string | undefined {
  const most = Math.max(score.west, score.east);
  if (most > points || Math.min(score.west, score.east) === points)
    return `no game to ${points} has that score`;
  const undecided = ending === 'tick-limit' && ticks === scenario?.tickLimit ? ending : 'stalemate';
  if (ending !== (fault ? 'forfeit' : most === points ? 'points' : undecided))
    return 'its ending contradicts its score or its fault';
  if (fault) return winner === otherSide(fault.side) ? undefined : 'its winner contradicts its fault';
  const leader = score.west > score.east ? 'west' : 'east';
  return winner === (score.west === score.east ? null : leader)
    ? undefined
    : 'its winner contradicts its score';
}

export function faultsOf({
  fault,
  gameOverFaults = [],
}: Pick<GameResult, 'fault' | 'gameOverFaults'>): readonly Fault[] {
  return fault ? [fault, ...gameOverFaults] : gameOverFaults;
}
