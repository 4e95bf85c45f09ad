// The files of a team that is a process, which travel with it.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { excerptOf } from '../../runtime/script/explain.ts';
import { isLitter, type TeamSources } from '../sources.ts';
import type { ProgramCode } from '../team-code.ts';

export const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

export const isExecutable = (path: string): boolean => (statSync(path).mode & 0o111) !== 0;

/** Every file in a folder and below, but for litter and Python's virtual environments. Links are not followed. */
export function* filesUnder(folder: string): Generator<string> {
  for (const item of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, item.name);
    if (isLitter(item.name)) continue;
    if (!item.isDirectory()) yield path;
    else if (!existsSync(join(path, 'pyvenv.cfg'))) yield* filesUnder(path);
  }
}

/** A folder brings all that it holds. A lone file brings the helpers that it names, and theirs. */
export function packFiles(
  sources: TeamSources,
  language: ProgramCode['language'],
  helpersOf: (path: string) => Iterable<string> = () => [],
): ProgramCode {
  if (sources.isFolder) {
    for (const path of filesUnder(sources.root)) sources.read(path);
  } else {
    const found = new Set([sources.entry]);
    for (const path of found) {
      sources.read(path);
      for (const helper of helpersOf(path)) found.add(helper);
    }
  }
  const files = sources.files.map((path) => ({
    name: sources.nameOf(path),
    base64: sources.read(path).toString('base64'),
    executable: isExecutable(path),
  }));
  return { kind: 'program', language, files };
}

export const textOf = ({ base64 }: { base64: string }): string =>
  new TextDecoder().decode(Buffer.from(base64, 'base64'));

/** The source line that a fault's message begins by naming. */
export function excerptFor({ files }: ProgramCode, message: string): string | undefined {
  const [, name, line] = /^(.+?):(\d+): /.exec(message) ?? [];
  const file = files.find((candidate) => candidate.name === name);
  const text = file && textOf(file).split('\n')[Number(line) - 1];
  return text?.trim() ? excerptOf(text, Number(line), text.search(/\S/)) : undefined;
}
