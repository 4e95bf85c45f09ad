import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { isSystemFile, visibleFiles } from './visible-files.ts';

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [
    /RTM_NEWADDR|uid map: Permission denied/,
    'AppArmor forbids it, as on Ubuntu 24.04. Allow it with `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`, or give bwrap an AppArmor profile.',
  ],
  [
    /namespace|mount proc|slave|pivot_root/,
    'It needs user namespaces. In Docker, run with --privileged. Elsewhere, allow them with `sudo sysctl kernel.unprivileged_userns_clone=1 user.max_user_namespaces=15000`.',
  ],
];

/** Where the process finds its work folder. */
export const MOUNTED_FOLDER = '/game';

function findOnPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** No network, no other processes, and no files but the visible ones. Only the work folder can be written. */
export function bubblewrapArguments(readable: readonly string[], workFolder?: string): string[] {
  const files = visibleFiles(readable);
  const hidden = files.flatMap(([path, isShown]) => (isShown ? [] : path));
  return [
    ...['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL'],
    ...files.flatMap(([path, isShown]) => (isShown ? ['--ro-bind-try', path, path] : ['--tmpfs', path])),
    ...(workFolder ? ['--bind', workFolder, MOUNTED_FOLDER] : []),
    ...['--proc', '/proc', '--dev', '/dev'],
    ...[...hidden, '/proc', '/dev', '/'].flatMap((path) => ['--remount-ro', path]),
    ...['--chdir', workFolder ? `${MOUNTED_FOLDER}/team` : '/', '--'],
  ];
}

/** Node's program and the folders of its libraries, which conda and Homebrew keep outside the system's. */
export function nodeFiles(): string[] {
  const mapped = existsSync('/proc/self/maps') ? readFileSync('/proc/self/maps', 'utf8') : '';
  const libraries = mapped.match(/\/.*\.so(\.[\d.]+)?$/gm) ?? [];
  return [process.execPath, ...new Set(libraries.filter((path) => !isSystemFile(path)).map(dirname))];
}

/** From what bubblewrap said as it failed, the cause and the next step. */
export function explainFailure(said: string): string {
  const cause = said.trim().split('\n')[0] || 'it gave no reason';
  const advice = ADVICE.find(([pattern]) => pattern.test(cause))?.[1];
  return `bubblewrap cannot start here (${cause}). ${advice ?? 'Try `bwrap --unshare-all --ro-bind / / true` to see why.'}`;
}

/** Its path if Node runs inside it here, and otherwise why not and what to do. */
export type Bubblewrap =
  | { readonly path: string; readonly problem?: undefined }
  | { readonly path?: undefined; readonly problem: string };

function tryBubblewrap(): Bubblewrap {
  if (process.platform !== 'linux') return { problem: 'bubblewrap runs only on Linux.' };
  const path = findOnPath('bwrap');
  if (!path) return { problem: 'bubblewrap is not installed. Get it with `sudo apt install bubblewrap`.' };
  const args = [...bubblewrapArguments(nodeFiles()), process.execPath, '--version'];
  const { status, stderr, error } = spawnSync(path, args, { env: {}, encoding: 'utf8' });
  return status === 0 ? { path } : { problem: explainFailure(error?.message ?? stderr) };
}

let found: Bubblewrap | undefined;

export function bubblewrap(): Bubblewrap {
  found ??= tryBubblewrap();
  return found;
}

export const bubblewrapIfTried = (): Bubblewrap | undefined => found;

/** For a new thread, which then need not try again, and cannot come to another answer. */
export function assumeBubblewrap(known: Bubblewrap): void {
  found = known;
}
