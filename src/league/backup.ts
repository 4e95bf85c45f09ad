// A copy of a running league, as of one moment. It is a league's folder itself.
import { link, mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PRIVATE } from '../entries/aliases.ts';
import { LEAGUE_FILES } from '../entries/downloads/league.ts';
import { writeOutput } from '../files/output.ts';
import { renameWhenFree } from '../files/rename.ts';
import { isFile } from '../pack/folders.ts';
import { syncPath } from './kept-files.ts';
import type { LeagueParts } from './league-parts.ts';
import { writeLeagueStandings } from './standings-file.ts';
import { filesOfLeague } from './store/written-files.ts';

/** Replaces the last backup once the new one is whole, and returns its path. One call at a time. */
export async function backUp(league: LeagueParts): Promise<string> {
  const { store } = league;
  const target = join(store.folder, LEAGUE_FILES.backup);
  const [partial, former] = [`${target}.partial`, `${target}.former`];
  const remove = (path: string) => rm(path, { recursive: true, force: true });
  await Promise.all([partial, former].map(remove));
  await mkdir(join(partial, PRIVATE.folder), { recursive: true, mode: 0o700 });
  try {
    // Nothing is awaited from here until the database's copy has begun, so all of it is of one moment.
    const uploads = store.database.all<{ file: string }>('SELECT file FROM uploads').map(({ file }) => file);
    const others = [store.settings.roster ?? [], PRIVATE.aliasKey]
      .flat()
      .filter((file) => isFile(join(store.folder, file)));
    for (const [name, text] of Object.entries(filesOfLeague(store.snapshot, store.uploads)))
      writeOutput(join(partial, name), text, { mode: 0o600 });
    writeLeagueStandings(league, partial);
    await store.database.copyTo(join(partial, LEAGUE_FILES.database));
    await syncPath(join(partial, LEAGUE_FILES.database));
    // These never change, so they need no space of their own.
    for (const file of [...uploads, ...others]) {
      await mkdir(dirname(join(partial, file)), { recursive: true });
      await link(join(store.folder, file), join(partial, file));
    }
    await mkdir(target, { recursive: true });
    renameWhenFree(target, former);
    renameWhenFree(partial, target);
    await remove(former);
    return target;
  } finally {
    await remove(partial);
  }
}
