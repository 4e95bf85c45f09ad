// The files of a team that is a process, which travel with it.
import { excerptOf } from '../../common/excerpt.ts';
import type { SourcePlace } from '../../game/fault.ts';
import { filesUnder, isExecutable } from '../folders.ts';
import { lineInCell } from '../notebook/places.ts';
import type { TeamSources } from '../sources.ts';
import type { ProgramCode } from '../team-code.ts';
import { filesToLeaveOut } from '../unused-files.ts';
import { readData } from './data-files.ts';

/** A folder brings all that it holds. A lone file brings the helpers that it names, and theirs, and their data. */
export function packFiles(
  sources: TeamSources,
  language: ProgramCode['language'],
  helpersOf: (path: string) => Iterable<string> = () => [],
  dataOf: (path: string) => string[] = () => [],
): ProgramCode {
  if (sources.isFolder) {
    const all = [...filesUnder(sources.root)].filter((path) => !sources.isForeign(path));
    sources.leftOut = filesToLeaveOut(sources.entry, sources.root, all);
    for (const path of all) if (!sources.leftOut.has(path)) sources.read(path);
  } else {
    const found = new Set([sources.entry]);
    for (const path of found) {
      sources.read(path);
      for (const helper of helpersOf(path)) if (!sources.isForeign(helper)) found.add(helper);
    }
    readData(sources, [...found].flatMap(dataOf));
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
export function excerptFor(code: ProgramCode, place: SourcePlace): string | undefined {
  const { file: name, line = 0 } = place;
  const file = code.files.find((candidate) => candidate.name === name);
  const text = file ? textOf(file).split('\n')[line - 1] : lineInCell(code, place);
  return text?.trim() ? excerptOf(text, line, text.search(/\S/)) : undefined;
}
