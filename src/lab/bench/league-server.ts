// A league's server: a class that uploads just before the deadline, and pages while games are played on every core.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LadderTable, LeagueSummary, UploadView } from '../../league/routes.ts';
import { writeClass } from './class-folder.ts';
import { inFolder, type Measurement } from './measure.ts';
import { type Ask, serveLeague, slowestTwentiethMs, upload } from './served-league.ts';

const CLASS_SIZE = 300;
/** The class uploads evenly over this time, which ends just before the deadline. */
const RUSH_MS = 55_000;
const DEADLINE_MS = 60_000;
/** The class's scripts may all be placed by the deadline. These keep the cores busy while pages are timed. */
const PYTHON_TEAMS = 8 * availableParallelism();
const QUICK_MS = 200;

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
  for (const each of sent) if (each.status === 'rejected') console.error(each.reason.message);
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
    const files = writeClass(join(folder, 'class'), CLASS_SIZE);
    const { ask, instructor, keys, stop } = await serveLeague(join(folder, 'term'), CLASS_SIZE);
    try {
      yield* rush(ask, instructor, keys, files);
      await ask(instructor, 'instructor/settings', { deadline: null });
      const programs = writeClass(join(folder, 'class'), Math.min(PYTHON_TEAMS, CLASS_SIZE), 'py');
      await Promise.all(programs.map((file, place) => upload(ask, keys[place], file)));
      yield await pageTimes(ask, instructor, keys);
    } finally {
      await stop();
    }
  });
