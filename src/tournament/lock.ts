// One run at a time in a results folder. Each run leaves a file named for its process, and then looks for
// others. A run that was killed leaves its file behind, and that blocks nobody once the process has gone.
import { readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../common/errors.ts';
import { startTimeOf } from '../process/usage.ts';

const LOCK_NAME = /^\.lock-(\d+)-(\w+)-(.*)$/;
const ATTEMPTS = 3;
const HOST = encodeURIComponent(hostname());

const held = new Set<string>();

/** Tells a process from a later one with its number. Undefined if there is none, or only a zombie. */
function identityOf(pid: number): string | undefined {
  if (process.platform === 'linux') return startTimeOf(pid);
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ESRCH') return undefined;
  }
  return 'alive';
}

/** The first lock of a living run other than this one. Dead runs' locks are removed. */
function rivalIn(folder: string, own: string): string | undefined {
  for (const name of readdirSync(folder)) {
    const [, pid, identity, host] = LOCK_NAME.exec(name) ?? [];
    if (!pid || name === own) continue;
    const path = join(folder, name);
    if (host !== HOST) return `a run on another machine is using it. If that run has ended, delete ${path}`;
    if (identityOf(Number(pid)) === identity)
      return `another run (process ${pid}) is using it. Wait for that one, or stop it`;
    rmSync(path, { force: true });
  }
  return undefined;
}

/** Returns the function that releases the lock. */
export async function lockFolder(folder: string): Promise<() => void> {
  const own = `.lock-${process.pid}-${identityOf(process.pid)}-${HOST}`;
  const path = join(realpathSync(folder), own);
  if (held.has(path)) throw new UsageError(`cannot use ${folder}: another run in this process is using it`);
  held.add(path);
  const release = () => {
    held.delete(path);
    rmSync(path, { force: true });
  };
  try {
    for (let attempt = 1; ; attempt++) {
      writeFileSync(path, '');
      const rival = rivalIn(folder, own);
      if (!rival) return release;
      if (attempt === ATTEMPTS) throw new UsageError(`cannot use ${folder}: ${rival}.`);
      // Two runs that start together see each other. Stepping back for unequal times lets one through.
      rmSync(path);
      await sleep(10 + Math.random() * 90);
    }
  } catch (error) {
    release();
    throw error;
  }
}
