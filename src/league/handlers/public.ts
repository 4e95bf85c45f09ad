// The routes that need no link.
import * as z from 'zod/mini';
import { writeReplay } from '../../formats/replay.ts';
import { resultOf } from '../../game/result.ts';
import { SIDES } from '../../game/team.ts';
import { fieldsOf, idIn, type League, type PublicRoute, type RouteHandlers } from '../league-parts.ts';
import type { Viewer } from '../public-views.ts';
import { RequestRefusal } from '../refusal.ts';

const GAMES_IN_PAGE = 30;
const GAMES_QUERY = {
  before: z.optional(z.string().check(z.regex(/^\d{1,15}$/))),
  outcome: z.optional(z.literal('lost')),
};

/** A seed is hidden from everybody, since the league's other seeds could be worked out from it. */
async function replayFor({ store, views, recordings }: League, id: number, viewer: Viewer): Promise<string> {
  const game = store.games.withId(id);
  if (!game) throw new RequestRefusal('notFound', 'there is no such game');
  const owned = SIDES.filter((side) => views.ownsSide(viewer, game, side));
  const recording = await (owned.length > 0
    ? recordings.of(game, 'notes', 'member')
    : recordings.of(game, 'actions', 'visitor'));
  if (!recording)
    throw new RequestRefusal(
      'conflict',
      'this game cannot be shown, as it does not go the same way when it is played again. Its result stands.',
    );
  const { result, actions, notes } = recording;
  const { west, east, ...outcome } = views.game(game, viewer);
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

export function publicHandlers(league: League): RouteHandlers<PublicRoute> {
  const { store, views } = league;
  return {
    'GET /api/league': ({ viewer }) => views.summary(viewer),
    'GET /api/standings': () => views.table(),
    'GET /api/teams/:alias': ({ params, viewer }) => views.teamView(views.teamCalled(params.alias, viewer)),
    'GET /api/teams/:alias/games': ({ params, query, viewer }) => {
      const { before, outcome } = fieldsOf(query, GAMES_QUERY);
      const filter = {
        before: before === undefined ? undefined : idIn(before),
        onlyLost: outcome === 'lost',
      };
      const games = store.games.ofTeam(views.teamCalled(params.alias, viewer).id, GAMES_IN_PAGE + 1, filter);
      return {
        games: games.slice(0, GAMES_IN_PAGE).map((game) => views.game(game, viewer)),
        more: games.length > GAMES_IN_PAGE,
      };
    },
    'GET /api/games/:id/replay': ({ params, viewer }) => replayFor(league, idIn(params.id), viewer),
    'GET /api/session': ({ viewer: { role } }) => {
      if (role === 'visitor') throw new RequestRefusal('unknownLink', 'this needs your link');
      return { role };
    },
  };
}
