import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Programs and libraries, but not /usr/src, /home, /tmp or /var, where people keep their work. */
const SYSTEM = [
  ...['', '/usr', '/usr/local'].flatMap((prefix) =>
    ['bin', 'lib', 'lib64'].map((name) => `${prefix}/${name}`),
  ),
  '/usr/libexec',
  '/usr/share',
  '/nix/store',
];
/** The parts of /etc that the system's programs need to start. */
const SETTINGS = /^(alternatives|ld\.so\.cache|java.*)$/;

/** Where a team finds its own files. */
const HOME = '/team';

export function findOnPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/**
 * No network, no other processes, nowhere to write, and nothing to read but the system, `readable` and
 * the folder `home`, which is the working directory.
 */
export function bubblewrapArguments(readable: readonly string[], home?: string): string[] {
  const settings = readdirSync('/etc').flatMap((name) => (SETTINGS.test(name) ? [`/etc/${name}`] : []));
  return [
    ...['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL'],
    ...[...new Set([...SYSTEM, ...settings, ...readable])].flatMap((path) => ['--ro-bind-try', path, path]),
    ...(home ? ['--ro-bind', home, HOME] : []),
    ...['--proc', '/proc', '--dev', '/dev'],
    ...['/proc', '/dev', '/'].flatMap((path) => ['--remount-ro', path]),
    ...['--chdir', home ? HOME : '/', '--'],
  ];
}

let found: string | null | undefined;

/** The path of bubblewrap if it is installed and Node runs inside it here. Containers often forbid it. */
export function workingBubblewrap(): string | null {
  if (found === undefined) {
    const path = findOnPath('bwrap');
    const trial = () => [...bubblewrapArguments([process.execPath]), process.execPath, '--version'];
    found = path && spawnSync(path, trial(), { env: {} }).status === 0 ? path : null;
  }
  return found;
}
