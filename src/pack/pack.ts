// From what a user typed to a team as plain data.
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, relative, resolve } from 'node:path';
import { LoadError, MissingProgramError, plainly, refusal } from '../common/errors.ts';
import { listOf } from '../common/names.ts';
import { packagePath } from '../common/paths.ts';
import { suggestion } from '../common/suggest.ts';
import { IS_WINDOWS } from '../common/system.ts';
import { printableLines, tidyName } from '../game/text.ts';
import { BUILT_IN_IDS, packBuiltIn } from './built-in.ts';
import { codeUnder, entryAt, findEntry, likeliestTeamFiles } from './entry.ts';
import { namesIn, peek } from './folders.ts';
import { isSourceText, isTeamFile, LANGUAGES, languageOf } from './languages.ts';
import { definesClass } from './program/python-entry.ts';
import { type TeamPlace, TeamSources } from './sources.ts';
import { readTeamArgument, type TeamArgument } from './team-argument.ts';
import type { PackedTeam } from './team-code.ts';

export interface PackOptions extends Pick<TeamPlace, 'isForeign'> {
  readonly signal?: AbortSignal;
  /** Which team is meant, where there are several: a folder's `FILE`, a file's `CLASS`, or `FILE::CLASS`. */
  readonly choice?: string;
}

/** Between a path and a choice, as pytest has it. */
export const CHOICE_MARK = '::';

export function noSuchTeam(typed: string): LoadError {
  const folder = dirname(typed);
  const beside = existsSync(folder) && statSync(folder).isDirectory() ? namesIn(folder) : [];
  const paths = beside.map((name) => join(folder, name)).filter(isTeamFile);
  const withEnding = paths.find((path) => parse(path).name === basename(typed));
  const hint = withEnding ? ` Did you mean ${withEnding}?` : suggestion(typed, [...BUILT_IN_IDS, ...paths]);
  return refusal(
    'no-team',
    `there is no such file, folder or built-in team.${hint || ' `gridsoccer teams` lists those.'}`,
  );
}

const saveAsUtf8 = (file: string) => `${file} is not in UTF-8. Save it as UTF-8.`;

/** If a team with a source file in another encoding does not load, that file is the first thing to mend. */
export function withEncodingAdvice(error: unknown, [file]: readonly string[] = []): unknown {
  if (!file || !(error instanceof LoadError) || error instanceof MissingProgramError) return error;
  return refusal('encoding', `${saveAsUtf8(file)} As it is: ${printableLines(error.message)}`, { file });
}

function noEntry(folder: string): LoadError {
  const rivals = likeliestTeamFiles(folder).map((path) => relative(folder, path));
  if (rivals.length > 1) {
    return refusal(
      'several-teams',
      `several files define a team: ${listOf(rivals)}. Remove all but one, or name that one team${parse(rivals[0]).ext}.`,
      { choices: rivals },
    );
  }
  const [file] = codeUnder(folder)
    .filter((path) => isSourceText(path) && peek(path) && !isUtf8(readFileSync(path)))
    .map((path) => relative(folder, path));
  if (file) return refusal('encoding', saveAsUtf8(file), { file });
  return refusal('no-team', 'the folder has no entry file: none of its files defines a team');
}

function locate(path: string, chosen: string | undefined) {
  if (statSync(path).isDirectory()) {
    const found = chosen ? entryAt(chosen, path) : findEntry(path);
    if (!found) throw noEntry(path);
    return { ...found, folder: path, name: basename(path) };
  }
  const language = languageOf(path);
  if (language) return { language, entry: path, root: dirname(path), name: parse(path).name };
  const orProgram = IS_WINDOWS ? '' : ', or is a program that has its executable bit set (chmod +x)';
  throw refusal(
    'no-team',
    `a team's file ends in one of ${LANGUAGES.flatMap(({ extensions }) => extensions).join(' ')}${orProgram}`,
  );
}

function leftOutWarnings({ leftOut, root }: TeamSources): string[] {
  const names = listOf([...leftOut].map((path) => relative(root, path)));
  return leftOut.size > 0 ? [`left out, as too much for a team and not named in its code: ${names}`] : [];
}

function readChoice(path: string, choice: string | undefined) {
  const parts = choice?.split(CHOICE_MARK) ?? [];
  const code = parts.length > 0 && statSync(path).isDirectory() ? codeUnder(path) : [];
  const file = code.find((each) => each.normalize() === join(path, parts[0]).normalize());
  return { file, teamClass: parts.slice(file ? 1 : 0).join(CHOICE_MARK) || undefined };
}

async function packPath(typed: string, { signal, choice, ...bounds }: PackOptions): Promise<PackedTeam> {
  if (!existsSync(typed)) {
    const [path, ...parts] = typed.split(CHOICE_MARK);
    if (!existsSync(path)) throw noSuchTeam(typed);
    return packPath(path, { signal, ...bounds, choice: parts.join(CHOICE_MARK) });
  }
  const { file, teamClass } = readChoice(realpathSync(typed), choice);
  const { language, name, ...place } = locate(realpathSync(typed), file);
  const sources = new TeamSources({ ...place, ...bounds, teamClass });
  if (teamClass && !definesClass(sources, teamClass))
    throw refusal('several-teams', `it has no file or class ${printableLines(teamClass)}`);
  const code = await language.pack(sources, signal).catch((error) => {
    throw withEncodingAdvice(error, sources.misencoded(isSourceText));
  });
  const id = createHash('sha256').update(JSON.stringify(code)).digest('hex');
  const { hash, root, files, doubt, lackingData } = sources;
  const misencoded = sources.misencoded(isSourceText);
  return {
    id,
    code,
    name: tidyName(name, 'Team'),
    hash,
    root,
    files,
    teamClass,
    misencoded,
    doubt,
    lackingData,
    warnings: [
      ...[doubt, lackingData].flatMap((each) => each ?? []),
      ...misencoded.map(saveAsUtf8),
      ...leftOutWarnings(sources),
      ...(language.warningsFor?.(sources) ?? []),
    ],
  };
}

/** The file or folder of a built-in team, which loads as anybody's would. */
export function pathOfBuiltIn(id: string): string {
  const folder = packagePath(`dist/teams/${id}`);
  return existsSync(folder) ? folder : `${folder}.js`;
}

/** Runs none of the team's code. Text is read as a user typed it. Throws a `LoadError`. */
export async function packTeam(given: TeamArgument | string, options: PackOptions = {}): Promise<PackedTeam> {
  const team = typeof given === 'string' ? readTeamArgument(given) : given;
  if (team.kind === 'built-in') return packBuiltIn(team.id);
  try {
    return await packPath(team.path, options);
  } catch (error) {
    throw plainly(error, resolve(team.path, '..'));
  }
}
