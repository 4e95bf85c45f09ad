// A version's code, packed again from its upload, so that nothing stored depends on how a release packs.
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { MissingProgramError } from '../common/errors.ts';
import { packHandedIn } from '../entries/handed-in.ts';
import { packBuiltIn } from '../pack/built-in.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { bubblewrap } from '../process/bubblewrap.ts';
import { isUnconfined } from '../run/isolation.ts';
import type { LeagueStore } from './store/store.ts';

const MOST_KEPT = 32;

/** Rejects with a `LoadError` if this machine cannot play the version. */
export type PackVersion = (version: number) => Promise<PackedTeam>;

export function versionPacker(store: LeagueStore): PackVersion {
  async function pack(id: number): Promise<PackedTeam> {
    const { team, name } = store.uploads.version(id);
    const { builtIn } = store.team(team);
    if (builtIn) return packBuiltIn(builtIn);
    const packed = await packHandedIn(join(store.folder, store.uploads.fileOf(id)), '');
    // It was accepted while bubblewrap worked.
    if (isUnconfined(packed)) throw new MissingProgramError(`${bubblewrap().problem}`);
    return { ...packed, name };
  }
  const kept = new LRUCache<number, PackedTeam>({
    max: MOST_KEPT,
    fetchMethod: pack,
    ignoreFetchAbort: true,
  });
  return (id) => kept.forceFetch(id);
}
