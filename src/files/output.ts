// The one writer of users' files. write-file-atomic and atomically take a whole text and not a stream, and
// install signal handlers in the program that calls us, so neither is used.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { isSystemError, reasonOf } from '../common/system.ts';
import { OUTPUT_KINDS, type OutputKind } from './kinds.ts';
import { renameWhenFree } from './rename.ts';

/** Enough of a file to tell its kind. */
const START_BYTES = 1 << 18;

/** Its message names the file and the cause. */
export class OutputError extends UsageError {
  constructor(path: string, reason: string, cause?: Error) {
    super(`cannot write ${path}: ${reason}`, { cause });
  }
}

/** Whether the system refused something, as when a disk is full. */
export const isDiskError = (error: unknown): error is Error =>
  error instanceof OutputError ? isDiskError(error.cause) : isSystemError(error);

function explaining<Value>(path: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw isSystemError(error) ? new OutputError(path, reasonOf(error), error) : error;
  }
}

/** Where a path leads through its links, even if nothing is there yet. */
export function targetOf(path: string): string {
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync.native(path);
  // On Windows a path may start from a drive that is not there.
  if (dirname(path) === path) return path;
  const place = join(targetOf(dirname(path)), basename(path));
  const isLink = fs.lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(dirname(place), fs.readlinkSync(place))) : place;
}

/** The same for all of a file's names: links, hard links and other spellings. Undefined if it cannot be reached. */
function identityOf(path: string): string | undefined {
  try {
    const target = targetOf(path);
    const stats = fs.statSync(target, { bigint: true, throwIfNoEntry: false });
    // Some of Windows' network drives number no files.
    return stats?.ino ? `${stats.dev}:${stats.ino}` : target;
  } catch {
    return undefined;
  }
}

/** Where a write would go, and the file that is there now, if any. Nothing but a file may be replaced. */
function destinationOf(path: string) {
  // The link to an unnamed pipe has no target, and `missing/../file` leads to a file that it does not open.
  const earlier = fs.statSync(fs.existsSync(path) ? path : targetOf(path), { throwIfNoEntry: false });
  if (earlier?.isDirectory() || /[/\\]$/.test(path)) throw new OutputError(path, 'it is a folder');
  if (earlier && !earlier.isFile()) throw new OutputError(path, 'it is a device or a pipe, and not a file');
  return { target: targetOf(path), earlier };
}

/** Whether a file is empty, or of this kind. */
function isReplaceable(path: string, kind: OutputKind): boolean {
  const bytes = Buffer.allocUnsafe(START_BYTES);
  const file = fs.openSync(path, 'r');
  try {
    const length = fs.readSync(file, bytes);
    const start = new TextDecoder().decode(bytes.subarray(0, length));
    return (length < START_BYTES && start.trim() === '') || OUTPUT_KINDS[kind].recognises(start);
  } finally {
    fs.closeSync(file);
  }
}

function check(path: string, kind: OutputKind, inputs: ReadonlyMap<unknown, string>): void {
  if (path === '') throw new UsageError('cannot write a file whose name is empty');
  const { target, earlier } = destinationOf(path);
  const input = inputs.get(identityOf(target));
  const otherName = input === path ? '' : `, as ${input}`;
  if (input !== undefined) throw new OutputError(path, `this command also uses that file${otherName}`);
  if (kind === 'readFirst') return;
  const { name } = OUTPUT_KINDS[kind];
  if (earlier && !isReplaceable(target, kind))
    throw new OutputError(path, `it exists, and is not ${name}. Move it, or write elsewhere.`);
  let folder = dirname(target);
  while (!fs.existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  for (const each of earlier ? [target, folder] : [folder]) fs.accessSync(each, fs.constants.W_OK);
}

/**
 * Throws unless these paths can be written, and writing them would destroy nothing. It is called before any game
 * is played. `inputs` are the files that the command reads, and its other outputs.
 */
export function checkOutputs(outputs: Iterable<readonly [string, OutputKind]>, inputs: Iterable<string>) {
  const byIdentity = new Map([...inputs].map((input) => [identityOf(input), input]));
  for (const [path, kind] of outputs) explaining(path, () => check(path, kind, byIdentity));
}

export const checkOutput = (path: string, kind: OutputKind, inputs: Iterable<string> = []): void =>
  checkOutputs([[path, kind]], inputs);

/** A file that is written in pieces under another name. Until `commit`, the earlier file stays whole. */
export class OutputFile {
  readonly path: string;
  readonly #target: string;
  readonly #temporary: string;
  readonly #descriptor: number;
  #isOpen = true;

  /** `mode` is for a new file. */
  constructor(path: string, mode?: number) {
    const { target, earlier } = explaining(path, () => destinationOf(path));
    this.path = path;
    this.#target = target;
    this.#temporary = join(dirname(target), `.gridsoccer-${randomBytes(6).toString('hex')}.tmp`);
    this.#descriptor = explaining(path, () => {
      fs.mkdirSync(dirname(target), { recursive: true });
      return fs.openSync(this.#temporary, 'wx', earlier?.mode ?? mode);
    });
    try {
      if (earlier) fs.fchmodSync(this.#descriptor, earlier.mode);
      if (earlier) fs.fchownSync(this.#descriptor, earlier.uid, earlier.gid);
    } catch {
      // Some disks have no modes, and only root may give a file away.
    }
  }

  write(piece: string | Uint8Array): void {
    explaining(this.path, () => fs.appendFileSync(this.#descriptor, piece));
  }

  /** `sync` is false for the many small files that a run can make again: each wait for the disk takes milliseconds. */
  commit(sync = true): void {
    explaining(this.path, () => {
      if (sync) fs.fsyncSync(this.#descriptor);
      this.#close();
      renameWhenFree(this.#temporary, this.#target);
    });
  }

  /** Drops what was not committed. It belongs in a `finally`. */
  discard(): void {
    this.#close();
    fs.rmSync(this.#temporary, { force: true });
  }

  #close(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    fs.closeSync(this.#descriptor);
  }
}

/** Writes a file whole or not at all, and makes its folder. It follows a link, and keeps the earlier file's mode. */
export function writeOutput(
  path: string,
  pieces: string | Iterable<string | Uint8Array>,
  { mode, sync }: { mode?: number; sync?: boolean } = {},
): void {
  const file = new OutputFile(path, mode);
  try {
    for (const piece of typeof pieces === 'string' ? [pieces] : pieces) file.write(piece);
    file.commit(sync);
  } finally {
    file.discard();
  }
}

/** As `writeOutput`, for a file that is ready elsewhere. */
export function moveOutput(from: string, to: string): void {
  explaining(to, () => {
    const { earlier, target } = destinationOf(to);
    fs.mkdirSync(dirname(target), { recursive: true });
    if (earlier) fs.chmodSync(from, earlier.mode);
    try {
      renameWhenFree(from, target);
    } catch (error) {
      // The folder may be a link to a web server's disk.
      if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
      writeOutput(to, [fs.readFileSync(from)], { sync: false });
      fs.rmSync(from);
    }
  });
}
