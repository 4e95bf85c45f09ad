// Opens a league's folder, and settles what a start may change in it.
import { createReadStream, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { digestOf } from '../common/names.ts';
import { makePrivateFolder, PRIVATE } from '../entries/aliases.ts';
import { type AskedTerms, LEAGUE_FILES, withTermsOf } from '../entries/downloads/league.ts';
import { JOURNAL } from '../formats/journal.ts';
import { settle } from '../game/options.ts';
import { settleLimits } from '../judge/limits.ts';
import { LANDMARKS } from '../ladder/ladder.ts';
import { packBuiltIn } from '../pack/built-in.ts';
import { differenceBetween, type Terms } from '../schedule/terms.ts';
import { replaceRoster } from './roster.ts';
import type { RosterChange } from './routes.ts';
import type { LeagueStore } from './store/store.ts';

/** Throws if the folder holds something that a league would write over. */
export function makeLeagueFolder(folder: string): void {
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new UsageError(`a league needs a folder, and ${folder} is a file`);
  if (existsSync(join(folder, LEAGUE_FILES.database))) return;
  if (existsSync(join(folder, LEAGUE_FILES.entries)))
    throw new UsageError(
      `${folder} is a league's folder that has lost ${LEAGUE_FILES.database}. Restore it from a backup.`,
    );
  const own = join(folder, PRIVATE.folder);
  if (existsSync(join(folder, JOURNAL)) || (existsSync(own) && readdirSync(own).length > 0))
    throw new UsageError(`${folder} holds other results, and is not a league's folder. Give another.`);
  mkdirSync(folder, { recursive: true });
  makePrivateFolder(folder);
}

/** Those that the league has, which any that are asked for must agree with. */
export function agreedTerms({ settings, folder }: LeagueStore, asked: AskedTerms): Terms {
  const kept: Terms | undefined = settings.terms;
  const filled = withTermsOf(kept, { ...asked, seed: asked.seed ?? kept?.seed });
  const terms = { ...settle(filled), limits: settleLimits(filled.limits) };
  const difference = kept && differenceBetween(kept, terms, true);
  if (difference)
    throw new UsageError(`${folder} is a league with ${difference}. Leave that out, or give another folder.`);
  return terms;
}

/** Belongs within `change`. A landmark whose play has changed gets a new version. */
export function addLandmarks({ database, uploads }: LeagueStore): void {
  for (const id of LANDMARKS) {
    const { hash, name } = packBuiltIn(id);
    database.run('INSERT OR IGNORE INTO teams (alias, builtIn) VALUES (?, ?)', [id, id]);
    const { id: team } = database.get('SELECT id FROM teams WHERE alias = ?', id) as { id: number };
    if (uploads.versionsOf(team).some((version) => version.hash === hash)) continue;
    const at = Date.now();
    uploads.choose(uploads.versionFor({ team, hash, name, at, upload: null }), at);
  }
}

/** A file that an earlier start was given is passed over, so that a restart does not undo the instructor's updates. */
export async function takeGivenRoster(store: LeagueStore, path: string): Promise<RosterChange | undefined> {
  const givenRoster = digestOf(readFileSync(path, 'latin1')).toString('hex');
  if (givenRoster === store.settings.givenRoster) return undefined;
  const change = await replaceRoster(store, basename(path).replace(/[^\w.]/g, '-'), createReadStream(path));
  store.change(() => store.set({ givenRoster }));
  return change;
}
