// Which of this machine's files a team's process may read. Bubblewrap mounts them, and the Python runner keeps
// to the same list where there is no bubblewrap.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { packagePath } from '../common/paths.ts';

/** Programs and libraries, but not /usr/src, /home, /tmp or /var, where people keep their work. */
const SYSTEM = [
  ...['', '/usr', '/usr/local'].flatMap((prefix) =>
    ['bin', 'lib', 'lib64'].map((name) => `${prefix}/${name}`),
  ),
  '/usr/libexec',
  '/usr/share',
  '/nix/store',
];
const SYSTEM_ELSEWHERE: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['/System', '/Library', '/opt/homebrew', '/opt/local'],
  win32: [process.env.SystemRoot ?? 'C:\\Windows'],
};
/** The parts of /etc that the system's programs need to start. */
const SETTINGS = /^(alternatives|fonts|ld\.so\.cache|java.*)$/;

/** Paths, each with whether it is shown or hidden. The shortest is first, and the longest that fits decides. */
export type VisibleFiles = readonly (readonly [path: string, isShown: boolean])[];

const isBelow = (folder: string, path: string) => path.startsWith(folder + sep);

function pathsIn(folder: string, pattern: RegExp): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder).flatMap((name) => (pattern.test(name) ? join(folder, name) : []));
}

/** Where npm or pip would have put gridsoccer in a folder of libraries. */
function installationsIn(folder: string): string[] {
  const sites = pathsIn(folder, /^python[\d.]*t?$/).flatMap((python) => pathsIn(python, /-packages$/));
  return [
    join(folder, 'node_modules/gridsoccer'),
    ...[folder, ...sites].map((site) => join(site, 'gridsoccer/_product')),
  ];
}

function findVisibleFiles(readable: readonly string[]): VisibleFiles {
  const system = [...SYSTEM, ...(SYSTEM_ELSEWHERE[process.platform] ?? []), ...pathsIn('/etc', SETTINGS)];
  const named = readable.filter(existsSync).flatMap((path) => [resolve(path), realpathSync(path)]);
  const shown = [...new Set([...system.filter(existsSync), ...named])];
  // Every installation holds the built-in teams and their weights.
  const products = [packagePath(''), ...shown.flatMap(installationsIn)]
    .filter(existsSync)
    .map((path) => realpathSync(path));
  // One folder may be shown under two names, as /lib and /usr/lib are.
  const hidden = shown.flatMap((path) => {
    const real = realpathSync(path);
    return products.flatMap((product) => (isBelow(real, product) ? join(path, relative(real, product)) : []));
  });
  return [...new Set([...shown, ...hidden])]
    .sort((a, b) => a.length - b.length)
    .map((path) => [path, !hidden.includes(path)]);
}

const known = new Map<string, VisibleFiles>();

/** The system's programs and libraries and `readable`, but of gridsoccer only what `readable` names. */
export function visibleFiles(readable: readonly string[]): VisibleFiles {
  const key = readable.join('\0');
  const files = known.get(key) ?? findVisibleFiles(readable);
  known.set(key, files);
  return files;
}

export const isSystemFile = (path: string): boolean => SYSTEM.some((folder) => isBelow(folder, path));
