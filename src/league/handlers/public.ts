// The routes that need no link.
import * as z from 'zod/mini';
import { writeReplay } from '../../formats/replay.ts';
import { resultOf } from '../../game/result.ts';
import { SIDES } from '../../game/team.ts';
import { fieldsOf, idIn, type LeagueParts, type PublicRoute, type RouteHandlers } from '../league-parts.ts';
import type { Requester } from '../public-views.ts';
import { RequestRefusal } from '../refusal.ts';

const GAMES_IN_PAGE = 30;
const GAMES_QUERY = {
  before: z.optional(z.string().check(z.regex(/^\d{1,15}$/))),
  outcome: z.optional(z.literal('lost')),
};

/** A seed is hidden from everybody, since the league's other seeds could be worked out from it. */
async function replayFor(
  { store, views, recordings }: LeagueParts,
  id: number,
  requester: Requester,
): Promise<string> {
  const game = store.games.withId(id);
  if (!game) throw new RequestRefusal('notFound', 'there is no such game');
  const owned = SIDES.filter((side) => views.ownsSide(requester, game, side));
  const recording = await (owned.length > 0
    ? recordings.of(game, 'notes', 'member')
    : recordings.of(game, 'actions', 'visitor'));
  if (!recording)
    throw new RequestRefusal(
      'conflict',
      'this game cannot be shown, as it does not go the same way when it is played again. Its result stands.',
    );
  const { result, actions, notes } = recording;
  const { west, east, ...outcome } = views.game(game, requester);
  // The tick at which a limit is passed depends on the machine.
  const fault = outcome.fault && { ...outcome.fault, tick: result.fault?.tick ?? outcome.fault.tick };
  const shown = resultOf(result, { west: west.name, east: east.name }, undefined, {
    ...outcome,
    ticks: result.ticks,
    fault,
  });
  return writeReplay(
    { result: shown, actions, notes: notes.filter(({ side }) => owned.includes(side)) },
    { hideSeed: true },
  );
}

export function publicHandlers(league: LeagueParts): RouteHandlers<PublicRoute> {
  const { store, views } = league;
  return {
    'GET /api/league': ({ requester }) => views.summary(requester),
    'GET /api/standings': () => views.table(),
    'GET /api/teams/:alias': ({ params, requester }) =>
      views.teamView(views.teamCalled(params.alias, requester)),
    'GET /api/teams/:alias/games': ({ params, query, requester }) => {
      const { before, outcome } = fieldsOf(query, GAMES_QUERY);
      const filter = {
        before: before === undefined ? undefined : idIn(before),
        onlyLost: outcome === 'lost',
      };
      const games = store.games.ofTeam(
        views.teamCalled(params.alias, requester).id,
        GAMES_IN_PAGE + 1,
        filter,
      );
      return {
        games: games.slice(0, GAMES_IN_PAGE).map((game) => views.game(game, requester)),
        more: games.length > GAMES_IN_PAGE,
      };
    },
    'GET /api/games/:id/replay': ({ params, requester }) => replayFor(league, idIn(params.id), requester),
    'GET /api/session': ({ requester: { role } }) => {
      if (role === 'visitor') throw new RequestRefusal('unknownLink', 'this needs your link');
      return { role };
    },
  };
}
