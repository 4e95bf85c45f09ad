import { readdirSync, readFileSync } from 'node:fs';
import type { TeamSources } from '../sources.ts';
import type { Host, WasmCode } from '../team-code.ts';
import { entryWithEnding } from '../wasm/language.ts';
import type { BuildRequest } from './build.ts';
import { cached } from './cache.ts';
import { compile, findCompiler, missingCompiler } from './compiler.ts';
import { gatherSources, SOURCE_EXTENSIONS } from './files.ts';
import { COMPILE_FLAGS, DIALECT_FLAGS, LINK_FLAGS, SUPPORT_FLAGS } from './flags.ts';

const INCLUDE = new URL('../../../include/', import.meta.url);

/** Raise this when the same files and flags come to give another `WasmCode`, so that the cache forgets. */
const RECIPE = 1;

export function buildRequest(sources: TeamSources): BuildRequest {
  const ours = readdirSync(INCLUDE)
    .filter((name) => /\.[ch]$/.test(name))
    .map((name) => [name, readFileSync(new URL(name, INCLUDE), 'latin1')]);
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
export const cHost: Host = {
  extensions: SOURCE_EXTENSIONS,
  entryAmong: entryWithEnding(SOURCE_EXTENSIONS),
  pack,
};
