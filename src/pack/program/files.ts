// The files of a team that is a process, which travel with it.
import { excerptOf } from '../../common/excerpt.ts';
import type { SourcePlace } from '../../game/fault.ts';
import { filesUnder, isExecutable } from '../folders.ts';
import type { TeamSources } from '../sources.ts';
import type { ProgramCode } from '../team-code.ts';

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
      for (const helper of helpersOf(path)) if (!sources.isForeign(helper)) found.add(helper);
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

/** The source line at a place, if the team has it. */
export function excerptFor(
  { files }: ProgramCode,
  { file: name, line = 0 }: SourcePlace,
): string | undefined {
  const file = files.find((candidate) => candidate.name === name);
  const text = file && textOf(file).split('\n')[line - 1];
  return text?.trim() ? excerptOf(text, line, text.search(/\S/)) : undefined;
}
