// Keeps each entry in the results folder as it was played.
import { copyFileSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { LoadError } from '../common/errors.ts';
import { mayChangeInLaterReleases } from '../pack/built-in.ts';
import { packTeam, pathOfBuiltIn } from '../pack/pack.ts';
import { TeamSources } from '../pack/sources.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { slugOf } from './names.ts';

export const ENTRIES = 'entries';

function copyFiles({ root = '', files, hash }: PackedTeam, target: string): void {
  const copies = files.map((file) => join(target, relative(root, file)));
  files.forEach((file, index) => {
    mkdirSync(dirname(copies[index]), { recursive: true });
    copyFileSync(file, copies[index]);
  });
  const copied = new TeamSources(target, copies[0], false);
  for (const copy of copies) copied.read(copy);
  if (copied.hash !== hash) throw new LoadError('it changed while it was being read. Run the command again.');
}

/** Returns what to give `play`, in the results folder, for this entry. */
export async function keepCopy(
  entry: { label: string; source: string; team: PackedTeam },
  out: string,
): Promise<string> {
  let { source, team } = entry;
  const home = join(ENTRIES, slugOf(entry.label, `${entry.label} ${team.hash}`));
  if (team.code.kind === 'built-in') {
    if (!mayChangeInLaterReleases(team.code.id)) return team.code.id;
    source = pathOfBuiltIn(team.code.id);
    team = await packTeam(source);
  }

  // A folder keeps its name, by which its entry file may be found.
  const folder = statSync(source).isDirectory() ? basename(team.root ?? '') : '';
  const kept = join(realpathSync(out), home);
  if (!existsSync(kept)) {
    const partial = `${kept}.partial`;
    rmSync(partial, { recursive: true, force: true });
    copyFiles(team, join(partial, folder));
    renameSync(partial, kept);
  }
  return join(home, folder || basename(team.files[0])).replaceAll(sep, '/');
}
