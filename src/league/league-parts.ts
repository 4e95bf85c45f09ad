// The parts of a running league, and how a route's handler is given them.
import type { Readable } from 'node:stream';
import * as z from 'zod/mini';
import { checkShape } from '../formats/shapes.ts';
import type { Ladder } from '../ladder/ladder.ts';
import type { Arrivals } from './arrivals.ts';
import type { Checker } from './checker.ts';
import type { PublicViews, Requester } from './public-views.ts';
import type { Recordings } from './recordings.ts';
import { RequestRefusal } from './refusal.ts';
import type { LeagueRoute, ReplyOf } from './routes.ts';
import type { StoredChallenge } from './store/challenges.ts';
import type { LeagueStore } from './store/store.ts';

export interface LeagueParts {
  readonly store: LeagueStore;
  readonly ladder: Ladder;
  readonly views: PublicViews;
  readonly arrivals: Arrivals;
  readonly checker: Checker;
  readonly recordings: Recordings;
  /** Fires when the league is stopped. */
  readonly signal: AbortSignal;
  playChallenge(challenge: StoredChallenge): void;
  warn(text: string): void;
}

export type StudentRoute = Extract<LeagueRoute, `${string} /api/me${string}`>;
export type InstructorRoute = Extract<LeagueRoute, `${string} /api/instructor${string}`>;
export type PublicRoute = Exclude<LeagueRoute, StudentRoute | InstructorRoute>;

export interface RouteRequest<Who extends Requester> {
  readonly requester: Who;
  /** The variable parts of the path, and the query. */
  readonly params: Readonly<Record<string, string>>;
  readonly query: unknown;
  readonly body: unknown;
  /** Throws a `RequestRefusal` unless the body is a file that may fit. */
  file(): { readonly name: string; readonly content: Readable; readonly bytes: number };
}

export type RouteHandlers<Routes extends LeagueRoute, Who extends Requester = Requester> = {
  readonly [Route in Routes]: (request: RouteRequest<Who>) => ReplyOf<Route> | Promise<ReplyOf<Route>>;
};

/** A body or a query with these fields and no others. */
export function fieldsOf<Shape extends z.core.$ZodLooseShape>(given: unknown, shape: Shape) {
  const { data, problem } = checkShape(z.strictObject(shape), given);
  if (!data) throw new RequestRefusal('wrongRequest', `the request is wrong: ${problem}`);
  return data;
}

/** 0, which is nothing's id, unless the text is a whole number. */
export const idIn = (text = ''): number => (/^\d{1,15}$/.test(text) ? Number(text) : 0);
