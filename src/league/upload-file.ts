// The one file in which `submit` sends a team: the file itself, or a zip of a folder or of a file with its imports.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, parse, relative, sep } from 'node:path';
import { type Zippable, zipSync } from 'fflate';
import { cannotLoad, LoadError, refusal } from '../common/errors.ts';
import { SUBMISSION_LIMITS } from '../entries/downloads/limits.ts';
import { filesAt, nodeOnDisk, type PlacedFile } from '../entries/downloads/tree.ts';
import { definesTeam, hasEntryName } from '../pack/entry.ts';
import { isExecutable } from '../pack/folders.ts';
import { isTeamFile } from '../pack/languages.ts';
import { noSuchTeam, packTeam } from '../pack/pack.ts';

const UNIX = 3;

export interface FileToUpload {
  readonly name: string;
  readonly content: Uint8Array<ArrayBuffer>;
}

/** The files go into a folder of this name, by which the entry file may be found. */
function zipOf(name: string, files: Iterable<PlacedFile>): FileToUpload {
  const entries: Zippable = {};
  const used = { bytes: 0, files: 0 };
  for (const { parts, node } of files) {
    const shown = parts.join('/');
    if (node.kind === 'refused' || !node.path)
      throw refusal(
        'unreadable',
        `${shown} ${node.kind === 'refused' ? node.reason : 'has a name that is not in UTF-8'}`,
      );
    used.bytes += node.bytes;
    if (used.bytes > SUBMISSION_LIMITS.bytes || ++used.files > SUBMISSION_LIMITS.files)
      throw refusal(
        'too-large',
        `it holds more than ${SUBMISSION_LIMITS.bytes / 1e6} MB or ${SUBMISSION_LIMITS.files} files. Send only what the team needs.`,
      );
    entries[`${name}/${shown}`] = [
      readFileSync(node.path),
      { os: UNIX, attrs: (node.executable ? 0o100755 : 0o100644) << 16 },
    ];
  }
  return { name: `${name}.zip`, content: zipSync(entries) as FileToUpload['content'] };
}

/** If the fault is in the file itself, or this machine lacks a compiler, the league is left to judge it. */
async function filesUsedBy(path: string, signal: AbortSignal | undefined): Promise<readonly string[]> {
  try {
    return isTeamFile(path) ? (await packTeam({ kind: 'path', path }, { signal })).files : [path];
  } catch (error) {
    if (
      error instanceof LoadError &&
      [undefined, basename(path)].includes((error.failure as { file?: string }).file)
    )
      return [path];
    throw error;
  }
}

async function fileOf(path: string, signal: AbortSignal | undefined): Promise<FileToUpload> {
  if (statSync(path).isDirectory()) return zipOf(basename(path), filesAt(nodeOnDisk(path), []));
  const files = await filesUsedBy(path, signal);
  const { name, ext } = parse(path);
  const rival = files.slice(1).find((file) => hasEntryName(file) && definesTeam(file));
  if (rival && !hasEntryName(path))
    throw refusal(
      'several-teams',
      `it imports ${basename(rival)}, which by its name the league would take for the team. Rename that file.`,
    );
  // Only a zip says that a program may be run.
  if (files.length > 1 || (ext === '' && isExecutable(path)))
    return zipOf(
      name,
      files.flatMap((file) => [...filesAt(nodeOnDisk(file), relative(dirname(path), file).split(sep))]),
    );
  if (statSync(path).size > SUBMISSION_LIMITS.bytes)
    throw refusal('too-large', 'it is far larger than an upload may be');
  return { name: basename(path), content: readFileSync(path) };
}

/** Gives a `LoadError` if the team is not worth sending, and throws one if there is no such team. */
export async function fileToUpload(
  typed: string,
  signal: AbortSignal | undefined,
): Promise<FileToUpload | LoadError> {
  if (!existsSync(typed)) throw cannotLoad(typed, noSuchTeam(typed));
  return fileOf(realpathSync(typed), signal).catch((error) =>
    error instanceof LoadError ? error : Promise.reject(error),
  );
}
