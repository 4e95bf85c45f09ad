// From what a student picked or dropped to the one file that is uploaded.
import { zipSync } from 'fflate';
import { LEAGUE_LIMITS } from '../../league/routes.ts';
import { isToolFile } from '../../pack/tool-files.ts';

export const SIZE_LIMIT = `${LEAGUE_LIMITS.uploadBytes / 1e6} MB`;
/** A folder with more is not a team's, and could take minutes to list. */
const MOST_FILES = 20_000;
const VIRTUAL_ENVIRONMENT_MARK = 'pyvenv.cfg';

export interface ChosenFile {
  /** With its folders, if a folder was chosen. */
  readonly path: string;
  readonly file: File;
}

export const pickedFiles = (files: Iterable<File>): ChosenFile[] =>
  [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each call gives only the next few.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

/** It must be called during the drop, after which the browser forgets the items. */
export async function droppedFiles({ items }: DataTransfer): Promise<ChosenFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const chosen: ChosenFile[] = [];
  for (const entry of entries) {
    if (entries.length > MOST_FILES)
      throw new Error("That folder has far too many files. Choose your team's own.");
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      chosen.push({ path: entry.fullPath.slice(1), file });
    } else if (!isToolFile(entry.name)) {
      const inside = await entriesIn(entry as FileSystemDirectoryEntry);
      if (!inside.some(({ name }) => name === VIRTUAL_ENVIRONMENT_MARK)) entries.push(...inside);
    }
  }
  return chosen;
}

function withoutTools(chosen: readonly ChosenFile[]): ChosenFile[] {
  const environments = chosen
    .filter(({ file }) => file.name === VIRTUAL_ENVIRONMENT_MARK)
    .map(({ path }) => path.slice(0, -VIRTUAL_ENVIRONMENT_MARK.length));
  return chosen.filter(
    ({ path }) =>
      !path.split('/').some(isToolFile) && !environments.some((folder) => path.startsWith(folder)),
  );
}

/** A lone file goes as it is, and anything else as a zip. */
export async function uploadOf(chosen: readonly ChosenFile[]): Promise<File> {
  const files = withoutTools(chosen);
  if (files.length === 0) throw new Error('There is no file of a team in what you chose.');
  const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
  if (bytes > LEAGUE_LIMITS.uploadBytes) {
    const [largest] = files.toSorted((one, other) => other.file.size - one.file.size);
    const size = Math.ceil(bytes / 1e5) / 10;
    throw new Error(
      `That is ${size} MB, and the limit is ${SIZE_LIMIT}. The largest file is ${largest.path}.`,
    );
  }
  const contents: [string, Uint8Array<ArrayBuffer>][] = [];
  for (const { path, file } of files) contents.push([path, new Uint8Array(await file.arrayBuffer())]);
  const [[first, only]] = contents;
  if (files.length === 1 && !first.includes('/')) return new File([only], first);
  const [top] = first.split('/');
  const name = files.every(({ path }) => path.startsWith(`${top}/`)) ? top : 'team';
  return new File([zipSync(Object.fromEntries(contents)) as Uint8Array<ArrayBuffer>], `${name}.zip`);
}
