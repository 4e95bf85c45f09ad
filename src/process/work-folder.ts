// A process works in a temporary copy of its files. The copy is named for the run that made it, so that a
// later run can remove what a killed one left.
import { createHash } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { LoadError, MachineError } from '../common/errors.ts';
import { bubblewrap } from './bubblewrap.ts';
import { processIdentity } from './usage.ts';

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

/** Of a folder and those in it. It follows no link. */
function setFolderModes(path: string, mode: number): void {
  if (!lstatSync(path).isDirectory()) return;
  chmodSync(path, mode);
  for (const name of readdirSync(path)) setFolderModes(join(path, name), mode);
}

export async function removeWorkFolder(folder: string | undefined): Promise<void> {
  if (!folder) return;
  try {
    setFolderModes(folder, 0o700);
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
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

/** Lets a group read a folder, and run what its owner can. The group cannot write there. */
function openToGroup(folder: string, gid: number): void {
  for (const name of ['', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })]) {
    const path = join(folder, name);
    const { uid, mode } = statSync(path);
    chownSync(path, uid, gid);
    chmodSync(path, (mode & 0o700) | ((mode & 0o500) >> 3));
  }
}

/** Only we can read the folder, and the group `gid` if it is given. */
export function writeWorkFolder(files: readonly WorkFile[], gid?: number): string {
  if (!files.every(({ name }) => staysInFolder(name)))
    throw new LoadError('one of its files would be outside its folder');
  let folder: string | undefined;
  try {
    folder = realpathSync(
      mkdtempSync(join(tmpdir(), `${prefix()}${process.pid}-${processIdentity(process.pid)}-`)),
    );
    for (const { name, base64, executable } of files) {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, base64, { encoding: 'base64', mode: executable ? 0o500 : 0o400 });
    }
    // The folder outlives a game, so a file saved there would reach the next. Bubblewrap stops that by itself.
    if (!bubblewrap().path) setFolderModes(folder, 0o500);
    if (gid !== undefined) openToGroup(folder, gid);
    return folder;
  } catch (error) {
    void removeWorkFolder(folder);
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENAMETOOLONG') throw new LoadError('the path of one of its files is too long');
    throw new MachineError(
      `cannot write to the temporary folder ${tmpdir()} (${message.split(',')[0]}). Make room on that disk, or set TMPDIR to another, and run the same command again.`,
    );
  }
}
