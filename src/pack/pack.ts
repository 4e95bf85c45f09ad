// From what a user typed to a team as plain data.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, parse, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LoadError, plainly } from '../common/errors.ts';
import { suggestion } from '../common/suggest.ts';
import { tidyName } from '../game/text.ts';
import { executableHost } from '../runtime/program/executable.ts';
import { pythonHost } from '../runtime/program/python.ts';
import { tclHost } from '../runtime/program/tcl.ts';
import { BUILT_IN_IDS, isBuiltIn, packBuiltIn } from './built-in.ts';
import { cHost } from './c/language.ts';
import { scriptHost } from './script/bundle.ts';
import { isLitter, TeamSources } from './sources.ts';
import type { Host, PackedTeam } from './team-code.ts';
import { wasmHost } from './wasm/language.ts';

/** In order of their claim on a folder: a `run` file may start code in any language. */
const HOSTS: readonly Host[] = [executableHost, scriptHost, cHost, wasmHost, pythonHost, tclHost];

export const hasUsualEntryName = (path: string): boolean =>
  /^(run|index|team|main|__init__)$/.test(parse(path).name);

const hostOfFile = (path: string) =>
  HOSTS.find((host) => host.extensions.includes(extname(path).toLowerCase())) ??
  HOSTS.find((host) => host.claims?.(path));

export function isTeamFile(path: string): boolean {
  return hostOfFile(path) !== undefined;
}

export function namesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !isLitter(name))
    .sort();
}

/** The entry file of a team folder. An archive often unpacks into a folder of its own, so look in that. */
export function findEntry(folder: string): { host: Host; root: string; entry: string } | undefined {
  const names = namesIn(folder);
  const claims = HOSTS.flatMap((host) => {
    const entry = host.entryAmong(names, basename(folder), folder);
    return entry ? [{ host, root: folder, entry: join(folder, entry) }] : [];
  });
  // main.c is the team even beside plot.js, the only script.
  if (claims.length > 0) return claims.find(({ entry }) => hasUsualEntryName(entry)) ?? claims[0];
  const folders = readdirSync(folder, { withFileTypes: true }).filter(
    (item) => item.isDirectory() && !isLitter(item.name),
  );
  return folders.length === 1 && !names.some((name) => isTeamFile(join(folder, name)))
    ? findEntry(join(folder, folders[0].name))
    : undefined;
}

function noSuchTeam(typed: string): LoadError {
  const folder = dirname(typed);
  const beside = existsSync(folder) && statSync(folder).isDirectory() ? namesIn(folder) : [];
  const paths = beside.map((name) => join(folder, name)).filter(isTeamFile);
  const withEnding = paths.find((path) => parse(path).name === basename(typed));
  const hint = withEnding ? ` Did you mean ${withEnding}?` : suggestion(typed, [...BUILT_IN_IDS, ...paths]);
  return new LoadError(
    `there is no such file, folder or built-in team.${hint || ' `gridsoccer teams` lists those.'}`,
  );
}

async function packPath(typed: string, signal: AbortSignal | undefined): Promise<PackedTeam> {
  if (!existsSync(typed)) throw noSuchTeam(typed);
  const path = realpathSync(typed);
  const isFolder = statSync(path).isDirectory();
  const found = isFolder ? findEntry(path) : { host: hostOfFile(path), root: dirname(path), entry: path };
  if (!found) throw new LoadError('the folder has no entry file, such as index.ts, team.ts, main.py or run');
  if (!found.host) {
    throw new LoadError(
      `a team's file ends in one of ${HOSTS.flatMap((host) => host.extensions).join(' ')}, or is a program that has its executable bit set (chmod +x)`,
    );
  }
  const sources = new TeamSources(found.root, found.entry, isFolder);
  const code = await found.host.pack(sources, signal);
  const name = tidyName(isFolder ? basename(path) : parse(path).name, 'Team');
  return { hash: sources.hash, code, name, root: sources.root, files: sources.files };
}

/** The file or folder of a built-in team, which loads as anybody's would. */
export function pathOfBuiltIn(id: string): string {
  const folder = fileURLToPath(new URL(`../teams/${id}`, import.meta.url));
  return existsSync(folder) ? folder : `${folder}.js`;
}

/** Takes a built-in team's id or a path, and runs none of the team's code. Throws a `LoadError`. */
export async function packTeam(idOrPath: string, signal?: AbortSignal): Promise<PackedTeam> {
  if (isBuiltIn(idOrPath)) return packBuiltIn(idOrPath);
  try {
    return await packPath(idOrPath, signal);
  } catch (error) {
    throw plainly(error, resolve(idOrPath, '..'));
  }
}
