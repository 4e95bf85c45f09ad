// A league's games: how fast they are played, and what a million of them cost once they are stored.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ENTRIES } from '../../entries/archive.ts';
import { JOURNAL } from '../../formats/journal.ts';
import { LANDMARKS } from '../../ladder/ladder.ts';
import type { LeagueSummary } from '../../league/routes.ts';
import { ProcessTree } from '../../process/usage.ts';
import { writeClass } from './class-folder.ts';
import { fillLeague } from './filled-league.ts';
import { costRatio, inFolder, type Measurement, timeCommand } from './measure.ts';
import { type Ask, serveLeague, slowestTwentiethMs, upload } from './served-league.ts';

const PLAYING_CLASS = 12;
const STORED_CLASS = 300;
const LOOK_EVERY_MS = 200;

/** Waits until the league rests or has played enough, and returns how many games it then has. */
async function played(ask: Ask, key: string, enough = Infinity): Promise<number> {
  for (;;) {
    const { state, games } = await ask<LeagueSummary>(key, 'league');
    if (state === 'resting' || games >= enough) return games;
    await sleep(LOOK_EVERY_MS);
  }
}

/** The same teams play as many games in both. Loading them, and the tournament's site, are not timed. */
async function gamesASecond(folder: string, ending: string): Promise<Measurement> {
  const files = writeClass(join(folder, 'class'), PLAYING_CLASS, ending);
  const out = join(folder, 'results');
  const { games } = JSON.parse(
    (await timeCommand(['tournament', ...files, ...LANDMARKS, '--out', out])).output,
  );
  const [loaded, ended] = [ENTRIES, JOURNAL].map((name) => statSync(join(out, name)).mtimeMs);
  const base = (1000 * games) / (ended - loaded);

  const { ask, instructor, keys, stop } = await serveLeague(join(folder, 'term'), PLAYING_CLASS);
  try {
    await ask(instructor, 'instructor/settings', { isPaused: true });
    await Promise.all(files.map((file, place) => upload(ask, keys[place], file)));
    const started = performance.now();
    await ask(instructor, 'instructor/settings', { isPaused: false });
    const rate = (1000 * (await played(ask, instructor, games))) / (performance.now() - started);
    const what = `A league's games a second, against a tournament's (${PLAYING_CLASS} .${ending} teams)`;
    return {
      what,
      value: rate / base,
      target: { least: 0.7 },
      from: `${rate.toFixed(0)} and ${base.toFixed(0)}`,
    };
  } finally {
    await stop();
  }
}

export const leagueGames = () =>
  inFolder(async function* (folder) {
    for (const ending of ['ts', 'py']) yield await gamesASecond(join(folder, ending), ending);
  });

/** The memory is the most while the league starts, rates all its games, places an upload and serves pages. */
async function withStored(league: string, games: number, file: string) {
  fillLeague(league, games, file);
  const { ask, instructor, keys, pid, stop } = await serveLeague(league, STORED_CLASS);
  const tree = new ProcessTree(pid);
  let peakMb = 0;
  const sampler = setInterval(() => {
    peakMb = Math.max(peakMb, tree.usage().residentMb);
  }, LOOK_EVERY_MS);
  try {
    await upload(ask, keys[0], file);
    await played(ask, instructor);
    const before = tree.usage().cpuMs;
    const slowMs = await slowestTwentiethMs(ask, keys);
    return { slowMs, cpuMs: tree.usage().cpuMs - before, peakMb };
  } finally {
    clearInterval(sampler);
    await stop();
  }
}

export const millionGames = () =>
  inFolder(async function* (folder) {
    const [league, [first, second]] = [join(folder, 'term'), writeClass(join(folder, 'class'), 2)];
    await (await serveLeague(league, STORED_CLASS)).stop();
    const [few, many] = [
      await withStored(league, 100_000, first),
      await withStored(league, 1_000_000, second),
    ];
    const what = 'Peak memory of a league with a million games';
    yield { what, value: many.peakMb, unit: ' MB', target: { most: 500 }, from: 'all processes' };
    yield costRatio('Its CPU time for pages, against 100,000 games', many.cpuMs, few.cpuMs, 'ms', 2);
    yield costRatio(
      'The slowest twentieth of its pages, against 100,000 games',
      many.slowMs,
      few.slowMs,
      'ms',
      2,
    );
  });
