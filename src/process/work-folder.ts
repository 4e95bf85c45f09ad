// A process works in a temporary folder: `team` is a copy of its files, and `home` and `tmp` begin empty. The
// folder is named for the run that made it, so that a later run can remove what a killed one left.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  statfsSync,
  writeFileSync,
} from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { promisify } from 'node:util';
import { LoadError, MachineError } from '../common/errors.ts';
import { IS_WINDOWS, isRefusal, reasonOf } from '../common/system.ts';
import type { TeamUser } from './team-user.ts';
import { processIdentity } from './usage.ts';

/** A disk with less room than this, in bytes, is full. */
const LEAST_ROOM = 100_000;

export interface WorkFile {
  /** From the folder, with forward slashes. */
  readonly name: string;
  readonly base64: string;
  readonly executable: boolean;
}

/** Whether a file of this name is inside the folder that it is written to. */
export const staysInFolder = (name: string): boolean =>
  name
    .replaceAll(sep, '/')
    .split('/')
    .every((part) => !/^\.{0,2}$|\0/.test(part));

/** Containers may share a temporary folder, and cannot see each other's processes. */
const prefix = () => `gridsoccer-${createHash('sha256').update(hostname()).digest('hex').slice(0, 8)}-`;

/** Opens a folder and those in it, which a team may have locked. It follows no link. */
function unlock(path: string): void {
  if (!lstatSync(path).isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) unlock(join(path, name));
}

export async function removeWorkFolder(folder: string | undefined): Promise<void> {
  if (!folder) return;
  try {
    // The team's user could put a link in a folder's place as root removes it. Only `rm` is safe from that.
    if (process.getuid?.() === 0 && lstatSync(folder).uid !== 0) {
      await promisify(execFile)('/bin/sh', ['-c', 'command -p rm -rf -- "$0"', folder]);
    } else {
      unlock(folder);
      await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    }
  } catch {
    // It is left to the next run.
  }
}

export async function removeAbandonedWorkFolders(): Promise<void> {
  const pattern = new RegExp(`^${prefix()}(\\d+)-(\\w+)-\\w{6}$`);
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    const [, pid, identity] = pattern.exec(name) ?? [];
    if (pid && processIdentity(Number(pid)) !== identity) await removeWorkFolder(join(tmpdir(), name));
  }
}

/** What a folder holds. A folder inside it counts as a file. */
export interface FolderUsage {
  mb: number;
  files: number;
}

/** Stops counting past `mostFiles`. A folder that cannot be read could hold anything, and so counts as endless. */
export function usageOfFolder(folder: string, mostFiles: number): FolderUsage {
  const usage = { mb: 0, files: 0 };
  const paths = [folder];
  for (const path of paths) {
    try {
      const file = lstatSync(path);
      if (!file.isDirectory()) usage.mb += file.size / 1e6;
      else for (const name of readdirSync(path)) paths.push(join(path, name));
    } catch (error) {
      // The team may remove files as they are counted.
      if (['EACCES', 'ENAMETOOLONG'].includes((error as NodeJS.ErrnoException).code ?? ''))
        usage.mb = Infinity;
    }
    usage.files = paths.length - 1;
    if (usage.files > mostFiles) break;
  }
  return usage;
}

const cannotWrite = (cause: string) =>
  new MachineError(
    `cannot write to the temporary folder ${tmpdir()} (${cause}). Make room on that disk, or set ${IS_WINDOWS ? 'TEMP' : 'TMPDIR'} to another, and run the same command again.`,
  );

/** The error to stop with if the work folders' disk is full. A team's failure may then not be its own. */
export function fullDisk(): MachineError | undefined {
  const { bavail, bsize, blocks } = statfsSync(tmpdir());
  return blocks > 0 && bavail * bsize < LEAST_ROOM ? cannotWrite('it is full') : undefined;
}

/** Only its owner can read the folder. That is `user`, if one is given. */
export function writeWorkFolder(files: readonly WorkFile[], user?: TeamUser): string {
  if (!files.every(({ name }) => staysInFolder(name)))
    throw new LoadError('one of its files would be outside its folder');
  let folder: string | undefined;
  try {
    folder = realpathSync(
      mkdtempSync(join(tmpdir(), `${prefix()}${process.pid}-${processIdentity(process.pid)}-`)),
    );
    for (const name of ['team', 'home', 'tmp']) mkdirSync(join(folder, name));
    for (const { name, base64, executable } of files) {
      const path = join(folder, 'team', name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, base64, { encoding: 'base64', mode: executable ? 0o700 : 0o600 });
    }
    // The folder itself is last, so that the user cannot get in before all of it is theirs.
    if (user)
      for (const name of [...readdirSync(folder, { recursive: true, encoding: 'utf8' }), ''])
        chownSync(join(folder, name), user.uid, user.gid);
    return folder;
  } catch (error) {
    void removeWorkFolder(folder);
    if ((error as NodeJS.ErrnoException).code === 'ENAMETOOLONG')
      throw new LoadError('the path of one of its files is too long');
    throw cannotWrite(isRefusal(error) ? reasonOf(error as Error) : (error as Error).message.split(',')[0]);
  }
}
