// Which of the data beside the submissions a team gets. A student could guess at the name of any file there.
import { existsSync, lstatSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { listOf } from '../common/names.ts';
import { codeUnder, findEntry } from '../pack/entry.ts';
import { isFile, isInside, pathsIn } from '../pack/folders.ts';
import { peekCode } from '../pack/notebook/cells.ts';
import { dataNamedAmong, hasCourseName, looksLikeCourseFile } from '../pack/program/data-files.ts';
import type { Listed } from './candidate.ts';
import type { Helper } from './downloads/helpers.ts';
import type { Intake } from './downloads/intake.ts';
import type { Hold } from './held.ts';

const namedIn = (code: readonly string[], paths: readonly string[]) =>
  paths.length > 0 ? code.flatMap((file) => dataNamedAmong(peekCode(file), paths)) : [];

export function holdOnData(paths: readonly string[]): Hold {
  const reason = `it names ${listOf(paths.map((path) => basename(path)))}, which lies among other students' files. Accept it if that is its own, or yours for everybody.`;
  return { kind: 'missing-files', reason, choices: [], canAccept: true };
}

/** What its helpers name is given. What only its own code names is held until it is accepted. */
export function dataFor(
  { source, beside = '', accepted }: Listed,
  helpers: readonly Helper[],
  paths: readonly string[],
  intake: Intake,
): { data: Helper[]; hold?: Hold } {
  const helperCode = helpers.flatMap(({ files }) => files);
  const inPackages = helpers.flatMap(({ path, files }) =>
    isFile(path) ? [] : namedIn(files, [...new Set(files.map(dirname))].flatMap(pathsIn)),
  );
  const byHelpers = new Set([...namedIn(helperCode, paths), ...inPackages]);
  const named = new Set([...byHelpers, ...namedIn(codeUnder(source), paths)]);
  const root = named.size > 0 ? (findEntry(source)?.root ?? source) : source;
  const lacking = [...named].filter(
    (file) =>
      !intake.isPrivate(file) && !hasCourseName(file) && !existsSync(join(root, relative(beside, file))),
  );

  const suspect = lacking.find((file) => lstatSync(file).isSymbolicLink() || looksLikeCourseFile(file));
  if (suspect) {
    const reason = `it needs ${basename(suspect)}, which is a link or looks like a roster, a rubric or a download, and so is given to no team. If it may have that, put it in a copy of the submission, and use that.`;
    return { data: [], hold: { kind: 'missing-files', reason, choices: [], canAccept: false } };
  }
  const disputed = lacking.filter((file) => !byHelpers.has(file));
  if (disputed.length > 0 && !accepted?.includes('missing-files'))
    return { data: [], hold: holdOnData(disputed) };
  const data = paths.map((path) => ({ path, files: lacking.filter((file) => isInside(path, file)) }));
  return { data: data.filter(({ files }) => files.length > 0) };
}
