// Keeps each entry in the results folder as it was played.
import { copyFileSync, existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { refusal } from '../common/errors.ts';
import { slugOf } from '../common/names.ts';
import { renameWhenFree } from '../files/rename.ts';
import { mayChangeInLaterReleases } from '../pack/built-in.ts';
import { isInside } from '../pack/folders.ts';
import { CHOICE_MARK, packTeam, pathOfBuiltIn } from '../pack/pack.ts';
import { TeamSources } from '../pack/sources.ts';
import { spellTeam } from '../pack/team-argument.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import type { Candidate } from './candidate.ts';

export const ENTRIES = 'entries';

function copyFiles({ root = '', files, hash }: PackedTeam, from: string, target: string): void {
  const copyOf = (path: string) => join(target, relative(from, path));
  const copies = files.map(copyOf);
  for (const file of files) {
    mkdirSync(dirname(copyOf(file)), { recursive: true });
    copyFileSync(file, copyOf(file));
  }
  const copied = new TeamSources({ entry: copies[0], root: copyOf(root), folder: target });
  for (const copy of copies) copied.read(copy);
  if (copied.hash !== hash)
    throw refusal('unreadable', 'it changed while it was being read. Run the command again.');
}

/** Returns what to give `play`, in the results folder, for this entry. */
export async function keepCopy(
  { alias, label, source, choice }: Candidate,
  team: PackedTeam,
  out: string,
): Promise<string> {
  const name = alias ?? label;
  const home = join(ENTRIES, slugOf(name, `${name} ${team.hash}`));
  if (team.code.kind === 'built-in') {
    const { id } = team.code;
    if (!mayChangeInLaterReleases(id)) return spellTeam({ kind: 'built-in', id }, [out, '.']);
    source = pathOfBuiltIn(id);
    team = await packTeam({ kind: 'path', path: source });
  }

  const { root = '', files } = team;
  const from = files.every((file) => isInside(root, file)) ? root : realpathSync(source);
  // A folder keeps its name, by which its entry file may be found.
  const folder = statSync(source).isDirectory() ? basename(from) : '';
  const kept = join(realpathSync(out), home);
  if (!existsSync(kept)) {
    const partial = `${kept}.partial`;
    await rm(partial, { recursive: true, force: true });
    copyFiles(team, from, join(partial, folder));
    renameWhenFree(partial, kept);
  }
  // Commands are published, and the names in an aliased entry's folder are the student's own.
  const copy = join(home, alias ? '' : folder || basename(team.files[0])).replaceAll(sep, '/');
  if (!choice) return copy;
  // The copy may start lower than the folder that was handed in.
  const entry = folder && relative(join(from, alias ? '..' : ''), team.files[0]).replaceAll(sep, '/');
  return [copy, entry, team.teamClass].filter(Boolean).join(CHOICE_MARK);
}
