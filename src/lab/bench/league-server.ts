// A league's server: a class that uploads just before the deadline, and pages while games are played on every core.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../common/paths.ts';
import { LEAGUE_FILES } from '../../entries/downloads/league.ts';
import type { LadderTable, LeagueSummary, UploadView } from '../../league/routes.ts';
import { writeClass } from './class-folder.ts';
import { inFolder, type Measurement } from './measure.ts';

const CLASS_SIZE = 300;
/** The class uploads evenly over this time, which ends just before the deadline. */
const RUSH_MS = 55_000;
const DEADLINE_MS = 60_000;
const PAGE_REQUESTS = 1000;
/** Each of 300 open pages makes two or three requests in four seconds. */
const BETWEEN_PAGES_MS = 10;
const QUICK_MS = 200;

type Ask = <Reply>(key: string, path: string, body?: object) => Promise<Reply>;

const askerAt =
  (url: string): Ask =>
  async (key, path, body) => {
    const isFile = body instanceof Uint8Array;
    const type = body && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' };
    const response = await fetch(`${url}/api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${key}`, ...type },
      body: isFile ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json() as never;
  };

async function* rush(ask: Ask, instructor: string, keys: readonly string[], files: readonly string[]) {
  const deadline = Date.now() + DEADLINE_MS;
  await ask(instructor, 'instructor/settings', {
    deadline: `${new Date(deadline).toISOString().slice(0, 19)} UTC`,
  });
  const sent = await Promise.allSettled(
    keys.map(async (key, place) => {
      await sleep((place * RUSH_MS) / CLASS_SIZE);
      const started = Date.now();
      const { id } = await ask<UploadView>(key, 'me/uploads?name=team.ts', readFileSync(files[place]));
      const answered = Date.now();
      while ((await ask<UploadView>(key, `me/uploads/${id}?wait=1`)).state === 'checking');
      return {
        answerMs: answered - started,
        checkMs: Date.now() - answered,
        isCheckedLate: Date.now() > deadline,
      };
    }),
  );
  const times = sent.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
  const most = (name: 'answerMs' | 'checkMs') =>
    (Math.max(...times.map((each) => each[name])) / 1000).toFixed(1);
  const { standings } = await ask<LadderTable>(instructor, 'standings');
  yield {
    what: `Of ${CLASS_SIZE} uploads in the last minute, those that are not on the ladder`,
    value: CLASS_SIZE - standings.length,
    unit: '',
    target: { most: 0 },
    from: `answered within ${most('answerMs')} s, checked within ${most('checkMs')} s, ${times.filter((each) => each.isCheckedLate).length} after the deadline`,
  };
}

/** Requests start on a schedule, so that a slow answer does not hold back those that would have been slow too. */
async function slowestTwentiethMs(ask: Ask, keys: readonly string[]): Promise<number> {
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

async function pageTimes(ask: Ask, instructor: string, keys: readonly string[]): Promise<Measurement> {
  const before = await ask<LeagueSummary>(instructor, 'league');
  const busy = await slowestTwentiethMs(ask, keys);
  const after = await ask<LeagueSummary>(instructor, 'league');
  if (before.state !== 'playing' || after.state !== 'playing') throw new Error('the league was not playing');
  await ask(instructor, 'instructor/settings', { isPaused: true });
  const idle = await slowestTwentiethMs(ask, keys);
  return {
    what: "The slowest twentieth of a league's page requests, while games run on every core",
    value: busy,
    unit: ' ms',
    target: { most: Math.round(Math.max(QUICK_MS, 3 * idle)) },
    from: `${(busy / idle).toPrecision(2)}× the idle ${idle.toPrecision(2)} ms`,
  };
}

export const leagueServer = () =>
  inFolder(async function* (folder) {
    const [league, roster] = [join(folder, 'term'), join(folder, 'class.csv')];
    const files = writeClass(join(folder, 'class'), CLASS_SIZE);
    writeFileSync(roster, `name,id\n${files.map((_, place) => `Student,${1000 + place}\n`).join('')}`);
    const command = [
      packagePath('dist/cli/main.js'),
      'league',
      league,
      '--roster',
      roster,
      '--port',
      '0',
      '--json',
    ];
    const server = spawn(process.execPath, command, { stdio: ['ignore', 'pipe', 'inherit'] });
    const ended = once(server, 'close');
    try {
      const [printed] = await Promise.race([once(server.stdout, 'data'), ended]);
      const ask = askerAt(JSON.parse(printed).url);
      const keysIn = (file: string) => readFileSync(join(league, file), 'utf8').match(/(?<=#key=)\w+/g) ?? [];
      const [[instructor = ''], keys] = [LEAGUE_FILES.instructorLink, LEAGUE_FILES.links].map(keysIn);
      yield* rush(ask, instructor, keys, files);
      yield await pageTimes(ask, instructor, keys);
    } finally {
      server.kill();
      await ended;
    }
  });
