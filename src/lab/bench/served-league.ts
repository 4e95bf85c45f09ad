// A league in a process of its own, as the benchmark's sections use it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../common/paths.ts';
import { LEAGUE_FILES } from '../../entries/downloads/league.ts';
import type { LadderTable, UploadView } from '../../league/routes.ts';

const PAGE_REQUESTS = 1000;
/** Each of 300 open pages makes two or three requests in four seconds. */
const BETWEEN_PAGES_MS = 10;

export type Ask = <Reply>(key: string, path: string, body?: object) => Promise<Reply>;

const askerAt =
  (url: string): Ask =>
  async (key, path, body) => {
    const isFile = body instanceof Uint8Array;
    const type = body && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' };
    const response = await fetch(`${url}/api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${key}`, ...type },
      body: isFile ? body : JSON.stringify(body),
    }).catch((error) => {
      throw new Error(`${path}: ${error.cause ?? error}`);
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json() as never;
  };

export async function upload(ask: Ask, key: string, file: string): Promise<void> {
  let view = await ask<UploadView>(key, `me/uploads?name=${basename(file)}`, readFileSync(file));
  while (view.state === 'checking') view = await ask<UploadView>(key, `me/uploads/${view.id}?wait=1`);
  if (view.state !== 'accepted') throw new Error(`${file} was refused: ${view.message}`);
}

/** Requests start on a schedule, so that a slow answer does not hold back those that would have been slow too. */
export async function slowestTwentiethMs(ask: Ask, keys: readonly string[]): Promise<number> {
  const { standings } = await ask<LadderTable>(keys[0], 'standings');
  const times = await Promise.all(
    Array.from({ length: PAGE_REQUESTS }, async (_, index) => {
      const team = `teams/${standings[index % standings.length].alias}`;
      const paths = ['league', 'standings', 'me', team, `${team}/games`];
      await sleep(index * BETWEEN_PAGES_MS);
      const started = performance.now();
      await ask(keys[index % keys.length], paths[index % paths.length]);
      return performance.now() - started;
    }),
  );
  return times.sort((a, b) => a - b)[Math.floor(0.95 * times.length)];
}

/** `instructor` and `keys` are the secret parts of the links. */
export async function serveLeague(folder: string, students: number) {
  const roster = `${folder}.csv`;
  writeFileSync(
    roster,
    `name,id\n${Array.from({ length: students }, (_, place) => `Student,${1000 + place}\n`).join('')}`,
  );
  const command = [
    packagePath('dist/cli/main.js'),
    'league',
    folder,
    '--roster',
    roster,
    '--port',
    '0',
    '--json',
  ];
  const server = spawn(process.execPath, command, { stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(server, 'close');
  const [printed] = await Promise.race([once(server.stdout, 'data'), ended]);
  const ask = askerAt(JSON.parse(printed).url);
  const keysIn = (file: string): string[] =>
    readFileSync(join(folder, file), 'utf8').match(/(?<=#key=)\w+/g) ?? [];
  const [[instructor = ''], keys] = [LEAGUE_FILES.instructorLink, LEAGUE_FILES.links].map(keysIn);
  function stop(): Promise<unknown> {
    server.kill();
    return ended;
  }
  return { ask, instructor, keys, pid: server.pid ?? -1, stop };
}
