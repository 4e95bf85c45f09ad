// The games of a comparison that are worth seeing again, each with the command that shows it.
import { faultsOf } from '../game/result.ts';
import { otherSide } from '../game/team.ts';
import type { SidedGame, Tally } from '../stats/tally.ts';
import { count, describeFault } from '../terminal/wording.ts';

/** Each team's first fault. */
export function faultReports(
  tally: Tally,
  names: { a: string; b: string },
  replay: (game: SidedGame) => string,
): string[] {
  const { forfeitsAgainst, forfeitsFor } = tally.summary;
  return (['a', 'b'] as const).flatMap((team) => {
    const game = tally.firstFault[team];
    if (!game) return [];
    const side = team === 'a' ? game.side : otherSide(game.side);
    const [fault] = faultsOf(game.result).filter((found) => found.side === side);
    const forfeits = team === 'a' ? forfeitsAgainst : forfeitsFor;
    const what =
      forfeits > 0 ? `forfeited ${count(forfeits, 'game')}` : 'failed in gameOver, which changes no result';
    return [`${names[team]} ${what}. The first fault: ${describeFault(fault)}\n  ${replay(game)}`];
  });
}

export function worstLossReport(
  loss: SidedGame,
  replay: (game: SidedGame) => string,
  winner?: string,
): string {
  const { result, side } = loss;
  const score = `${result[side].score}-${result[otherSide(side)].score}${result.fault ? ' by forfeit' : ''}`;
  return `Watch the worst loss${winner ? ` to ${winner}` : ''}, ${score}:\n  ${replay(loss)}`;
}
