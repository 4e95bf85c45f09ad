// Calls the league's routes.
import type { LeagueRoute, LeagueRoutes, RefusalBody, ReplyOf } from '../../league/routes.ts';
import { key, signOut, wasRefused } from './link.ts';

export interface CallParts<Route extends LeagueRoute> {
  /** For the part of the path that starts with a colon. */
  readonly at?: string | number;
  readonly query?: LeagueRoutes[Route] extends { query: infer Query } ? Query : never;
  readonly body?: LeagueRoutes[Route] extends { body: infer Body }
    ? Body extends 'file'
      ? Blob
      : Body
    : never;
  /** Sends no key, so that everybody is given the same answer. */
  readonly asNobody?: boolean;
  readonly signal?: AbortSignal;
}

/** The league's server answered, and said no. Any other error may pass by itself. */
export class RefusedCall extends Error {}

/** Relative, since a proxy may serve the league from a subfolder. */
export function addressOf<Route extends LeagueRoute>(route: Route, { at = '', query }: CallParts<Route>) {
  const path = route.split(' /')[1].replace(/:\w+/, () => encodeURIComponent(at));
  const fields = Object.entries(query ?? {}).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return fields.length > 0 ? `${path}?${new URLSearchParams(fields)}` : path;
}

async function send<Route extends LeagueRoute>(route: Route, parts: CallParts<Route>): Promise<Response> {
  const { body, asNobody, signal } = parts;
  const sentKey = asNobody ? undefined : key.peek();
  const isFile = body instanceof Blob;
  const response = await fetch(addressOf(route, parts), {
    method: route.split(' ')[0],
    headers: {
      ...(sentKey && { Authorization: `Bearer ${sentKey}` }),
      ...(body && { 'Content-Type': isFile ? 'application/octet-stream' : 'application/json' }),
    },
    body: isFile ? body : JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error('The league cannot be reached. Check your connection, and try again.');
  });
  if (response.ok) return response;
  if (response.status === 401 && sentKey && sentKey === key.peek()) {
    signOut();
    wasRefused.value = true;
  }
  const refusal: RefusalBody | undefined = await response.json().catch(() => undefined);
  if (refusal?.message) throw new (response.status < 500 ? RefusedCall : Error)(refusal.message);
  throw new Error(`A server in front of the league answered ${response.status} ${response.statusText}`);
}

export async function call<Route extends LeagueRoute>(
  route: Route,
  parts: CallParts<Route> = {},
): Promise<ReplyOf<Route>> {
  return (await send(route, parts)).json();
}

/** For the routes that give a file. It keeps a byte order mark, by which a spreadsheet knows the encoding. */
export async function callForText<Route extends LeagueRoute>(route: Route, parts: CallParts<Route> = {}) {
  const response = await send(route, parts);
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(await response.arrayBuffer());
}
