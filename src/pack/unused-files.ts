// A folder that is past a team's limit leaves out the largest files that its code has no way to name.
import { statSync } from 'node:fs';
import { extname, parse, relative, sep } from 'node:path';
import { endingOf, MAX_TEAM_BYTES, MAX_TEAM_FILES } from './folders.ts';
import { isNotebook, peekCode } from './notebook/cells.ts';

const MODULES = ['.py', '.tcl'];
const SETTINGS = ['.json', '.yml', '.yaml', '.toml', '.ini', '.cfg', '.txt', '.sh', ''];
const LISTS_FOLDERS = /\b(listdir|iterdir|scandir|r?glob|os\.walk)\b/;
/** As in `"*.pt"`, `f"{step}.pt"`, `"%d.pt"` and `name + ".pt"`. */
const ENDING_OF_ANY_NAME = /(?:[*}"']|%\w)(\.\w+)/g;

const wordsIn = (text: string) => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

/** The entry, the modules that it names, and the files that those name in strings, and so on. */
function filesNamedBy(entry: string, root: string, files: readonly string[]): Set<string> {
  const named = new Set([entry]);
  const [inCode, inStrings, endings] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const hasAll = (words: Set<string>, name: string) => wordsIn(name).every((word) => words.has(word));
  for (const path of named) {
    if (path !== entry && ![...MODULES, ...SETTINGS].includes(endingOf(path))) continue;
    const text = peekCode(path);
    if (LISTS_FOLDERS.test(text)) return new Set(files);
    const isPython = isNotebook(path) || endingOf(path) === '.py';
    for (const word of wordsIn(text)) inCode.add(word);
    for (const word of wordsIn(isPython ? (text.match(/"[^"\n]*"|'[^'\n]*'/g) ?? []).join() : text))
      inStrings.add(word);
    for (const [, ending] of text.matchAll(ENDING_OF_ANY_NAME)) endings.add(ending);
    for (const file of files) {
      const names = [...relative(root, file).split(sep).slice(0, -1), parse(file).name];
      const words = MODULES.includes(endingOf(file)) ? inCode : inStrings;
      if (endings.has(extname(file)) || names.some((name) => hasAll(words, name))) named.add(file);
    }
  }
  return named;
}

/** Which of a folder's files to leave out. None, if they fit. The rest may still be too many. */
export function filesToLeaveOut(entry: string, root: string, files: readonly string[]): Set<string> {
  const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  // A notebook's outputs are not packed.
  const sizes = new Map(files.map((path) => [path, path === entry && isNotebook(path) ? 0 : sizeOf(path)]));
  let bytes = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  const leftOut = new Set<string>();
  const fits = () => bytes <= MAX_TEAM_BYTES && files.length - leftOut.size <= MAX_TEAM_FILES;
  if (fits()) return leftOut;
  const named = filesNamedBy(entry, root, files);
  const unnamed = [...sizes].filter(([path]) => !named.has(path)).sort();
  for (const [path, size] of unnamed.sort(([, a], [, b]) => b - a)) {
    if (fits()) break;
    leftOut.add(path);
    bytes -= size;
  }
  return leftOut;
}
