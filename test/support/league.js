// A league that the command serves, and its users.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { scratch, start } from './cli.js';

/** Students C and D share a team. */
export const ROSTER = `name,id,email,group
Student A,1001,a@example.edu,
Student B,1002,b@example.edu,
Student C,1003,c@example.edu,Pair
Student D,1004,d@example.edu,Pair
`;

/** A script that chases the ball. `more` runs first in each turn. */
export const chaser = (name, more = '') => `export default {
  name: ${JSON.stringify(name)},
  create: ({ log }) => ({ act(view) { ${more}; return view.ballDirection; } }),
};
`;

export const readLinks = (dir) =>
  new Map(
    parse(readFileSync(join(dir, 'private/links.csv')), { columns: true, bom: true }).map((row) => [
      row.id,
      row.link,
    ]),
  );

/** What can be done with the league that listens at this address. A `link` may be undefined. */
export function clientOf(url) {
  /** `route` is as in 'POST /api/me/version'. Text and bytes are sent as a file, and all else as JSON. */
  async function request(link, route, body) {
    const [method, path] = route.split(' ');
    const isFile = typeof body === 'string' || body instanceof Uint8Array;
    const headers = {
      ...(link && { authorization: `Bearer ${link.replace(/.*#key=/, '')}` }),
      ...(body !== undefined && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' }),
    };
    const response = await fetch(url + path, { method, headers, body: isFile ? body : JSON.stringify(body) });
    const text = await response.text();
    const isJson = response.headers.get('content-type').includes('json');
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : text,
    };
  }

  /** For a request that must succeed. */
  async function call(link, route, body) {
    const answer = await request(link, route, body);
    assert.equal(answer.status, 200, answer.text);
    return answer.body;
  }

  async function checked(link, id) {
    const upload = await call(link, `GET /api/me/uploads/${id}?wait=1`);
    return upload.state === 'checking' ? checked(link, id) : upload;
  }

  const send = (link, name, content) =>
    request(link, `POST /api/me/uploads?name=${encodeURIComponent(name)}`, content);

  /** Resolves once it has been checked. */
  async function upload(link, name, content) {
    const { status, text, body } = await send(link, name, content);
    assert.equal(status, 200, text);
    return checked(link, body.id);
  }

  return { request, call, send, checked, upload };
}

/** Games are to one point. With a `dir`, it starts that league again. It is stopped after the test. */
export async function startLeague(t, { roster = ROSTER, args = [], dir, env, isPaused = false } = {}) {
  let stop;
  // Hooks run in order, and the folder must outlast the server.
  t.after(() => stop?.());
  const flags = [];
  if (!dir) {
    dir = join(scratch(t), 'term');
    writeFileSync(`${dir}.csv`, roster);
    flags.push('--roster', `${dir}.csv`, '--points', 1, '--seed', 1);
  }
  const { child, output, finished } = start(
    ['league', dir, '--port', 0, '--jobs', 1, '--json', ...flags, ...args],
    { env },
  );
  stop = (signal = 'SIGINT') => {
    child.kill(signal);
    return finished;
  };
  await Promise.race([once(child.stdout, 'data'), finished]);
  assert.ok(output.stdout, output.stderr);
  const { url } = JSON.parse(output.stdout);
  const client = clientOf(url);
  const instructor = readFileSync(join(dir, 'private/instructor-link.txt'), 'utf8').trim();
  if (isPaused) await client.call(instructor, 'POST /api/instructor/settings', { isPaused });
  return { ...client, url, dir, links: readLinks(dir), instructor, output, stop, child };
}
