// Picks the files that the compiler gets. It runs on a file system in memory, and can open no others.
import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { endingOf, isFile, isInside, isLitter } from '../folders.ts';
import type { TeamSources } from '../sources.ts';

export const SOURCE_EXTENSIONS = ['.c', '.cpp', '.cc', '.cxx'];

/** A copy of these from 1995, or a link to one, gives way to ours. */
export const GAME_HEADERS = ['players.h', 'soccer.h'];

/** A team's files by their paths from its root. Their text is Latin-1, which keeps every byte as it is. */
export interface CSources {
  readonly files: Readonly<Record<string, string>>;
  /** Those that are compiled, the entry file first. The others are included. */
  readonly units: readonly string[];
}

const INCLUDE = /^(?:\xef\xbb\xbf)?[ \t]*#[ \t]*(?:include|embed)[ \t]*["<]([^">\0\r\n]{1,200})[">]/gm;
/** A header may be included through a macro. */
const HEADER_MACRO = /#[ \t]*define[ \t]+\w+[ \t]+"([^"\0\r\n]{1,200}\.h(?:pp)?)"/g;
export const DEFINES_PLAYER = /^(?:int[ \t]+)?(?:UN|unique_name) ?\( ?player1 ?\) ?\([^()]{0,200}\)(?! ?;)/m;

const isUnit = (path: string) => SOURCE_EXTENSIONS.includes(endingOf(path));

/** The team's own files that this one names. The compiler reports those that are missing. */
function includedBy(path: string, text: string, root: string): string[] {
  const names = [...text.matchAll(INCLUDE), ...text.matchAll(HEADER_MACRO)].map(([, name]) => name);
  return Array.from(new Set(names), (name) => Buffer.from(name, 'latin1').toString())
    .filter((name) => !GAME_HEADERS.includes(basename(name)))
    .flatMap((name) => [resolve(dirname(path), name), resolve(root, name)])
    .filter((candidate) => isInside(root, candidate) && isFile(candidate));
}

export function gatherSources(sources: TeamSources): CSources {
  const { root, entry, isFolder } = sources;
  const textOf = (path: string) => sources.read(path).toString('latin1');
  const isOlderCopy = (path: string) =>
    DEFINES_PLAYER.test(textOf(path)) && DEFINES_PLAYER.test(textOf(entry));
  const others = (isFolder ? readdirSync(root).sort() : [])
    .filter((name) => !isLitter(name) && isUnit(name))
    .map((name) => join(root, name))
    .filter((path) => path !== entry && isFile(path) && !isOlderCopy(path));

  const paths = new Set([entry, ...others]);
  const included = new Set<string>();
  for (const path of paths) {
    for (const found of includedBy(path, textOf(path), root)) {
      // A neighbour may have the name of a library's header, such as `vector`.
      if (sources.isForeign(found) && !isUnit(found)) continue;
      paths.add(found);
      included.add(found);
    }
  }
  return {
    files: Object.fromEntries([...paths].map((path) => [sources.nameOf(path), textOf(path)])),
    units: [entry, ...others.filter((path) => !included.has(path))].map((path) => sources.nameOf(path)),
  };
}
