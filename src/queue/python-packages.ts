// Which release of a package a team's import would find on this machine.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPython } from '../runtime/program/python.ts';

/** Installers list a package's modules in one of these, each at the start of a line. */
const LISTS = ['top_level.txt', 'RECORD'];

let found: Map<string, string> | undefined;

function readSites(): Map<string, string> {
  const releases = new Map<string, string>();
  // The first site is searched first, so it is read last.
  for (const site of findPython().sites.filter(existsSync).toReversed()) {
    for (const folder of readdirSync(site).sort()) {
      const [, name, version] = /^([^-]+)-([^-]+).*\.(?:dist|egg)-info$/.exec(folder) ?? [];
      const list = name && LISTS.map((file) => join(site, folder, file)).find(existsSync);
      if (!list) continue;
      for (const module of new Set(readFileSync(list, 'utf8').match(/^\w+/gm)))
        releases.set(module, `${name.toLowerCase()} ${version}`);
    }
  }
  return releases;
}

/** Such as "numpy 2.1.0". A module of the standard library has none. */
export function releaseOf(module: string): string | undefined {
  found ??= readSites();
  return found.get(module);
}
