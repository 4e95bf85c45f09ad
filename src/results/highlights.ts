// The games that a team's page leads with.

import type { Entry } from '../entries/admission.ts';
import type { Fault } from '../game/fault.ts';
import { faultsOf } from '../game/result.ts';
import { otherSide } from '../game/team.ts';
import { groupFaults } from './fault-groups.ts';
import { type CountedGame, type Ledger, sideOf } from './ledger.ts';
import type { StandingsRow } from './standings.ts';

/** Of a team's faults, how many causes get a replay. */
const MOST_CAUSES_SHOWN = 3;

export interface FaultInGame {
  readonly game: CountedGame;
  readonly fault: Fault;
}

export interface Highlights {
  /** Over the highest placed team that was beaten. */
  readonly bestWin?: CountedGame;
  /** To the lowest placed team that won. */
  readonly worstLoss?: CountedGame;
  /** The first game in which a disqualified team was caught. */
  readonly violation?: CountedGame;
  /** The team's own, by cause, the commonest first. Each cause's first is its example. */
  readonly faults: readonly FaultInGame[][];
  /** For a team that drew every game. */
  readonly draw?: CountedGame;
}

/** Of the games that ended this way against the first opponent that has any, the one with the widest margin. */
function pick(
  entry: Entry,
  pairings: readonly CountedGame[][],
  won: boolean,
  canBeShown: (game: CountedGame) => boolean,
): CountedGame | undefined {
  const marginOf = (game: CountedGame) => {
    const side = sideOf(entry, game);
    const lead = game.record ? game.record.score[side] - game.record.score[otherSide(side)] : 0;
    return won ? lead : -lead;
  };
  const endedSo = (game: CountedGame) =>
    game.record && game.winner !== null && (game[game.winner] === entry) === won;
  // A forfeit is picked only if there is no real game to show, and a game that cannot be shown last of all.
  const preferences = [
    (game: CountedGame) => canBeShown(game) && game.record?.ending !== 'forfeit',
    canBeShown,
    () => true,
  ];
  for (const isPreferred of preferences) {
    for (const games of pairings) {
      const [game] = games
        .filter((each) => endedSo(each) && isPreferred(each))
        .sort((a, b) => marginOf(b) - marginOf(a));
      if (game) return game;
    }
  }
  return undefined;
}

function faultsByCause(
  entry: Entry,
  games: readonly CountedGame[],
  canBeShown: (game: CountedGame) => boolean,
): FaultInGame[][] {
  const faults = games.flatMap((game) =>
    faultsOf(game.record ?? {})
      .filter(({ side }) => game[side] === entry)
      .map((fault) => ({ game, fault, forfeits: fault === game.record?.fault })),
  );
  const fitness = ({ game, fault }: FaultInGame) =>
    2 * Number(canBeShown(game)) + Number(!fault.limit?.cutShort);
  return groupFaults(faults).map((cause) => cause.sort((a, b) => fitness(b) - fitness(a)));
}

export function highlightsOf(
  { entry, against }: StandingsRow,
  rows: readonly StandingsRow[],
  ledger: Ledger,
  canBeShown: (game: CountedGame) => boolean,
): Highlights {
  const pairings = rows
    .filter((row) => against.has(row.entry))
    .map((row) => ledger.between(entry, row.entry));
  const games = pairings.flat();
  const [bestWin, worstLoss] = [
    pick(entry, pairings, true, canBeShown),
    pick(entry, pairings.toReversed(), false, canBeShown),
  ];
  return {
    bestWin,
    worstLoss,
    violation: games.find((game) => game.violation?.fault?.side === sideOf(entry, game)),
    faults: faultsByCause(entry, games, canBeShown),
    draw: bestWin || worstLoss ? undefined : games.find((game) => game.record && canBeShown(game)),
  };
}

/** The games of which a replay is wanted. */
export function gamesIn({ bestWin, worstLoss, violation, faults, draw }: Highlights): CountedGame[] {
  const examples = faults.slice(0, MOST_CAUSES_SHOWN).map(([{ game }]) => game);
  return [bestWin, worstLoss, violation, draw, ...examples].filter((game) => game !== undefined);
}
