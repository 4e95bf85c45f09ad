// The entries' source code, laid out for MOSS and JPlag: a folder for each language, and in it one for each entry.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { slugOf } from '../common/names.ts';
import { endingOf } from '../pack/folders.ts';
import { isNotebook } from '../pack/notebook/cells.ts';
import { textOf } from '../pack/program/files.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { makePrivateFolder, PRIVATE } from './aliases.ts';
import type { Candidate } from './candidate.ts';
import { starterFor } from './rivals.ts';

export const SOURCES = `${PRIVATE.folder}/sources`;

/** The first is that of the starter. */
const ENDINGS = {
  python: ['.py', '.ipynb'],
  javascript: ['.js', '.mjs', '.cjs'],
  typescript: ['.ts', '.mts', '.cts'],
  c: ['.c', '.h', '.cc', '.cpp', '.cxx', '.hpp'],
  tcl: ['.tcl'],
};

type SourceFile = readonly [name: string, content: string | Buffer];

const languageFor = (path: string) => Object.entries(ENDINGS).find(([, all]) => all.includes(endingOf(path)));

/** MOSS takes the files of one folder for one program, and no spaces in their names. */
function writeFlat(folder: string, files: readonly SourceFile[]): void {
  mkdirSync(folder, { recursive: true });
  const taken = new Set<string>();
  for (const [path, content] of files) {
    const plain = path
      .replace(/[^\w.]+/g, '_')
      .replace(/\.ipynb$/i, '.py')
      .replace(/^\./, '_')
      .slice(-100);
    const name = taken.has(plain.toLowerCase()) ? `${taken.size}_${plain}` : plain;
    taken.add(name.toLowerCase());
    writeFileSync(join(folder, name), content);
  }
}

/** `helpers` are the instructor's files, which join the starter as code that everybody may have. */
export function writeSources(
  out: string,
  loaded: readonly { readonly candidate: Candidate; readonly team: PackedTeam }[],
  helpers: readonly string[],
): void {
  const top = join(out, SOURCES);
  rmSync(top, { recursive: true, force: true });
  const students = loaded.filter(({ candidate }) => candidate.submitted || candidate.students);
  if (students.length < 2) return;
  makePrivateFolder(out);
  const written = new Set<string>();
  for (const { candidate, team } of students) {
    const { files, root = '', code } = team;
    const [language] = languageFor(files[0]) ?? [];
    if (!language) continue;
    const isOwn = (path: string) => languageFor(path)?.[0] === language && !isNotebook(path);
    const sources = files.filter(isOwn).map((path): SourceFile => [relative(root, path), readFileSync(path)]);
    if (code.kind === 'program' && isNotebook(files[0]))
      sources.push([basename(files[0]), textOf(code.files[0])]);
    writeFlat(join(top, language, candidate.alias ?? slugOf(candidate.id, candidate.id)), sources);
    if (written.has(language)) continue;
    written.add(language);
    const starter = `team${ENDINGS[language as keyof typeof ENDINGS][0]}`;
    const given = helpers.filter(isOwn).map((path): SourceFile => [basename(path), readFileSync(path)]);
    writeFlat(join(top, `${language}-base`), [[starter, starterFor(starter) ?? ''], ...given]);
  }
}
