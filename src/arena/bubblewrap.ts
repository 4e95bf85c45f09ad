import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Programs and libraries, but not /usr/src, /home, /tmp or /var, where people keep their work. */
const SYSTEM = [
  ...['', '/usr', '/usr/local'].flatMap((prefix) =>
    ['bin', 'lib', 'lib64'].map((name) => `${prefix}/${name}`),
  ),
  '/usr/libexec',
  '/usr/share',
  '/nix/store',
  '/etc/alternatives',
  '/etc/ld.so.cache',
];

export function findOnPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** No network, no other processes, nowhere to write, and nothing to read but the system and `readable`. */
export function bubblewrapArguments(readable: readonly string[]): string[] {
  return [
    ...['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL'],
    ...[...SYSTEM, ...readable].flatMap((path) => ['--ro-bind-try', path, path]),
    ...[
      '--proc',
      '/proc',
      '--dev',
      '/dev',
      '--remount-ro',
      '/proc',
      '--remount-ro',
      '/dev',
      '--remount-ro',
      '/',
    ],
    ...['--chdir', '/', '--'],
  ];
}

let found: string | null | undefined;

/** The path of bubblewrap if it is installed and Node runs inside it here. Containers often forbid it. */
export function workingBubblewrap(): string | null {
  if (found === undefined) {
    const path = findOnPath('bwrap');
    const trial = [...bubblewrapArguments([process.execPath]), process.execPath, '--version'];
    found = path && spawnSync(path, trial, { env: {} }).status === 0 ? path : null;
  }
  return found;
}
