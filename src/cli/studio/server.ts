import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { LoadError, UsageError } from '../../common/errors.ts';
import { OptionError } from '../../game/options.ts';
import { ParamError } from '../../game/params.ts';
import type { Catalog } from './catalog.ts';
import { readSiteFile, SITE_TYPES } from './site.ts';

export const LOOPBACK = '127.0.0.1';
const MAX_REQUEST_BYTES = 4096;
const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

interface Reply {
  readonly body: string;
  readonly status?: number;
  readonly type?: string;
}

/** The catalog's method for each path that takes JSON. */
const POSTS = new Map<string, 'play' | 'compare' | 'teamInfo'>([
  ['api/game', 'play'],
  ['api/comparison', 'compare'],
  ['api/team-info', 'teamInfo'],
]);
const NOT_FOUND = { status: 404, body: 'The studio has no such page.' };

/** A foreign Host is another site's name that has been pointed at this machine; a foreign Origin is its page. */
function isForeign({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const ours = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  return !ours.includes(host ?? '') || (origin !== undefined && origin !== `http://${host}`);
}

async function route(request: IncomingMessage, catalog: Catalog, signal: AbortSignal): Promise<Reply> {
  if (isForeign(request))
    return { status: 403, body: `The studio answers only its own page, at ${LOOPBACK} or localhost.` };
  const path = request.url?.split('?')[0].slice(1) || 'index.html';
  const call = request.method === 'POST' && POSTS.get(path);
  if (call) {
    if (!(Number(request.headers['content-length']) <= MAX_REQUEST_BYTES))
      return { status: 413, body: `A request must state its length, of at most ${MAX_REQUEST_BYTES} bytes.` };
    const asked = await json(request).catch(() => Promise.reject(new UsageError('the request is not JSON')));
    return { type: 'application/json', body: await catalog[call](asked, signal) };
  }
  if (request.method !== 'GET' && request.method !== 'HEAD') return NOT_FOUND;

  if (path === 'api/files')
    return { type: 'application/json', body: JSON.stringify(await catalog.listing()) };
  const replay = path.startsWith('api/replays/') && catalog.replay(path.slice('api/replays/'.length));
  if (replay) return { type: 'application/json', body: replay };
  const type = SITE_TYPES.get(path);
  if (!type) return NOT_FOUND;
  const body = readSiteFile(path);
  return { type, body: path === 'index.html' ? body.replace('<html', '<html data-served') : body };
}

async function answer(request: IncomingMessage, response: ServerResponse, catalog: Catalog): Promise<void> {
  // The page drops a game as soon as a later save or choice has overtaken it.
  const dropped = new AbortController();
  response.on('close', () => dropped.abort());
  const reply = await route(request, catalog, dropped.signal).catch((error: Error): Reply => {
    if (error instanceof LoadError && error.excerpt)
      return { status: 422, body: `${error.message}\n${error.excerpt}` };
    if (error instanceof UsageError || error instanceof ParamError || error instanceof OptionError)
      return { status: 422, body: error.message };
    if (!dropped.signal.aborted) console.error(error);
    return { status: 500, body: error.message };
  });
  const { status = 200, type = 'text/plain', body } = reply;
  response.writeHead(status, { ...HEADERS, 'Content-Type': `${type}; charset=utf-8` }).end(body);
}

/** Resolves once the server is listening, on loopback only. */
export async function serve(catalog: Catalog, port: number): Promise<Server> {
  const server = createServer((request, response) => answer(request, response, catalog));
  await once(server.listen(port, LOOPBACK), 'listening');
  return server;
}
