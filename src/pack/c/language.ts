import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packagePath } from '../../common/paths.ts';
import { filesUnder, peek } from '../folders.ts';
import type { Language } from '../language.ts';
import type { TeamSources } from '../sources.ts';
import type { WasmCode } from '../team-code.ts';
import type { BuildRequest } from './build.ts';
import { cached } from './cache.ts';
import { compile, findCompiler, missingCompiler } from './compiler.ts';
import { DEFINES_PLAYER, gatherSources, SOURCE_EXTENSIONS } from './files.ts';
import { COMPILE_FLAGS, DIALECT_FLAGS, LINK_FLAGS, SUPPORT_FLAGS } from './flags.ts';

const INCLUDE = packagePath('include');

/** Raise this when the same files and flags come to give another `WasmCode`, so that the cache forgets. */
const RECIPE = 1;

export function buildRequest(sources: TeamSources): BuildRequest {
  const ours = readdirSync(INCLUDE)
    .filter((name) => /\.[ch]$/.test(name))
    .map((name) => [name, readFileSync(join(INCLUDE, name), 'latin1')]);
  return { ...gatherSources(sources), include: Object.fromEntries(ours) };
}

async function pack(sources: TeamSources, signal?: AbortSignal): Promise<WasmCode> {
  const request = buildRequest(sources);
  const compiler = findCompiler();
  if (!compiler) throw missingCompiler();
  const flags = [COMPILE_FLAGS, DIALECT_FLAGS, SUPPORT_FLAGS, LINK_FLAGS];
  return cached([RECIPE, compiler.version, flags, request], () => compile(compiler, request, { signal }));
}

/** A team in C or C++, written for ASCII Soccer's interface. */
export const c: Language = {
  extensions: SOURCE_EXTENSIONS,
  entryNames: ['main', 'team', 'index'],
  definesTeam: (path) => DEFINES_PLAYER.test(peek(path)),
  // A folder's sources are linked together, and a macro may make the four functions.
  mayImportTeam: (path) =>
    [...filesUnder(dirname(path))].some((file) => /[<"/](players|soccer)\.h[>"]/.test(peek(file))),
  pack,
};
