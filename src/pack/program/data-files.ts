// The data that a lone file brings: what its strings name, as it would be handed in with it.
import { lstatSync } from 'node:fs';
import { basename } from 'node:path';
import { listOf } from '../../common/names.ts';
import { endingOf, filesUnder, isFile, MAX_TEAM_BYTES, MAX_TEAM_FILES, peek } from '../folders.ts';
import type { TeamSources } from '../sources.ts';

const STRING = /"([^"\n]{1,200})"|'([^'\n]{1,200})'/g;
/** What an f-string, `%` or a glob fills in. */
const BLANK = /\{[^{}]*\}|%\d*[sd]|\*/;
const MOST_STRINGS = 2000;
/** Code comes by being imported, and the rest are documents and pages of results. */
const NO_DATA = /\.(py|ipynb|tcl|[cm]?[jt]s|c|html?|pdf|docx?)$/i;
const DOWNLOAD_OR_GRADEBOOK = /\.(zip|7z|rar|xlsx?|ods)$/i;
const COURSE_NAME = /roster|rubric|grade(s|book)|decisions|students|submission|^results\.json$/i;
const COURSE_COLUMN = /student|e-?mail|identifier|login|name\b/i;
const RUBRIC_KEY = /gridsoccer-|\b(opponents?|checkpoints|submitters)"?:/;
const HEAD = 2000;

const IS_A_LINK = 'a team is given no link. Put the file itself there.';
const IS_COURSE_FILE =
  'a lone file is given nothing that looks like a roster, a rubric, a download or results. If the team needs it, put both in a folder, and use that.';
const IS_TOO_MUCH = `is not given what takes it past ${MAX_TEAM_BYTES / 1e6} MB or ${MAX_TEAM_FILES} files. If the team needs it, make it smaller.`;

export const hasCourseName = (path: string): boolean => COURSE_NAME.test(basename(path));

/** An instructor may run a student's file from among a course's, without naming those in the command. */
export function looksLikeCourseFile(path: string): boolean {
  if (hasCourseName(path) || DOWNLOAD_OR_GRADEBOOK.test(path)) return true;
  const ending = endingOf(path);
  if (['.csv', '.tsv', '.txt'].includes(ending))
    return COURSE_COLUMN.test(peek(path).slice(0, HEAD).replaceAll('\0', ''));
  return ['.yml', '.yaml', '.jsonl'].includes(ending) && RUBRIC_KEY.test(peek(path).slice(0, HEAD));
}

/** A name with a blank in it, such as `q{player}.json`, must begin with something fixed. */
function fits(text: string, name: string): boolean {
  const [start, ...rest] = text.split(BLANK);
  if (rest.length === 0) return text === name;
  return start !== '' && name.startsWith(start) && endingOf(name) !== '' && text.endsWith(endingOf(name));
}

/** A folder with code or results in it is not a folder of data. */
function dataAt(path: string): string[] {
  if (!lstatSync(path).isDirectory()) return [path];
  const files = [...filesUnder(path)];
  const isData = (file: string) => !/\.(py|ipynb|tcl|[cm]?[jt]s)$|journal\.jsonl$/i.test(file);
  return files.every(isData) && !hasCourseName(path) ? files : [];
}

/** The data in those of these files and folders that a string in the code names, or begins with. */
export function dataNamedAmong(code: string, paths: readonly string[]): string[] {
  const strings = Array.from(code.matchAll(STRING), ([, double, single]) => double ?? single);
  const firstParts = new Set(
    strings.map((text) => text.replace(/^(\.|\{[^{}]*\})?[/\\]+/, '').split(/[/\\]/)[0]),
  );
  const patterns = [...firstParts].filter((text) => BLANK.test(text)).slice(0, MOST_STRINGS);
  const isNamed = (name: string) => firstParts.has(name) || patterns.some((text) => fits(text, name));
  return paths
    .filter((path) => isNamed(basename(path)))
    .flatMap(dataAt)
    .filter((file) => isFile(file) && !NO_DATA.test(file));
}

/** Whether a lone file goes without it, whatever else it brings. */
export const isNeverBrought = (path: string): boolean =>
  looksLikeCourseFile(path) || lstatSync(path).size > MAX_TEAM_BYTES;

/** As many as there is room for, smallest first. A file may name a large one that only its training opens. */
export function readData(sources: TeamSources, files: Iterable<string>): void {
  const sized = [...new Set(files)].map((path) => ({ path, file: lstatSync(path) }));
  const lacking = new Map<string, string[]>();
  for (const { path, file } of sized.sort((a, b) => a.file.size - b.file.size)) {
    if (sources.isForeign(path)) continue;
    const why = !file.isFile()
      ? IS_A_LINK
      : looksLikeCourseFile(path)
        ? IS_COURSE_FILE
        : !sources.hasRoomFor(file.size) && IS_TOO_MUCH;
    if (why) lacking.set(why, [...(lacking.get(why) ?? []), sources.nameOf(path)]);
    else sources.read(path);
  }
  const sentences = Array.from(lacking, ([why, names]) => `it names ${listOf(names)}, but ${why}`);
  sources.lackingData = sentences.join('\n') || undefined;
}
