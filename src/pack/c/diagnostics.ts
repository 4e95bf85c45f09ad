// Reads what clang and its linker say.
import { posix } from 'node:path';
import { LoadError } from '../../common/errors.ts';
import { excerptOf } from '../../common/excerpt.ts';
import { suggestion } from '../../common/suggest.ts';
import { trespassAmong } from '../wasm/trespass.ts';
import { INCLUDE_FOLDER, TEAM_FOLDER } from './toolchain.ts';

type Files = Readonly<Record<string, string>>;

/** Columns count bytes, from 1. */
interface Place {
  readonly path: string;
  readonly line: number;
  readonly column: number;
}

const DIAGNOSTIC = /^(\/.*?):(\d+):(\d+): (?:fatal )?(error|note): (.*)$/gm;
const LINK_ERROR =
  /^wasm-ld: error: (?:.*?: )?(undefined symbol|duplicate symbol|function signature mismatch): (.*)$/gm;
const LINE_BREAK = /\r\n|\n|\r/;

function diagnosticsIn(said: string) {
  return Array.from(said.matchAll(DIAGNOSTIC), ([, path, line, column, severity, text]) => ({
    path: posix.normalize(path),
    line: Number(line),
    column: Number(column),
    isError: severity === 'error',
    text,
  }));
}

const errorsIn = (said: string) => diagnosticsIn(said).filter(({ isError }) => isError);

/** How far a try was from working. One that got as far as the linker was nearest. */
export function troubleIn(said: string): number {
  return errorsIn(said).length;
}

/** The files with `int` wherever clang missed a type, or nothing if it missed none. No line moves. */
export function withImplicitInts(files: Files, said: string): Record<string, string> | undefined {
  const gaps = errorsIn(said).filter(
    ({ path, text }) => path in files && text.startsWith('a type specifier is required'),
  );
  if (gaps.length === 0) return undefined;
  const mended = { ...files };
  const distinct = new Map(gaps.map((gap) => [`${gap.path}:${gap.line}:${gap.column}`, gap]));
  for (const { path, line, column } of [...distinct.values()].sort((a, b) => b.column - a.column)) {
    const lines = mended[path].split(LINE_BREAK);
    const text = lines[line - 1] ?? '';
    // clang points at the name itself, after its class and any stars.
    const start = text.slice(0, column - 1).search(/[*&]*(\b\w+ ?:: ?)*$/);
    lines[line - 1] = `${text.slice(0, start)}int ${text.slice(start)}`;
    mended[path] = lines.join('\n');
  }
  return mended;
}

const fromLatin1 = (text: string) => Buffer.from(text, 'latin1').toString();
const withoutFolders = (text: string) => text.replaceAll(TEAM_FOLDER, '').replaceAll(INCLUDE_FOLDER, '');

/** Shows a name as its author wrote it. */
const asWritten = (text: string) => withoutFolders(text).replace(/\bEAST(\w+)/g, 'UN($1)');

function errorAt({ path, line, column }: Place, reason: string, files: Files): LoadError {
  const name = withoutFolders(path);
  const text = files[name]?.split(LINE_BREAK)[line - 1];
  const failure = { kind: 'crash', file: name, line, words: reason } as const;
  if (text === undefined) return new LoadError(`${name}:${line}:${column}: ${reason}`, { failure });
  const characters = fromLatin1(text.slice(0, column - 1)).length;
  return new LoadError(`${name}:${line}:${characters + 1}: ${reason}`, {
    failure,
    excerpt: excerptOf(fromLatin1(text), line, characters),
  });
}

/** Blanks out comments and strings, and moves nothing. */
const codeOf = (text: string) =>
  text.replace(/\/\*[\s\S]*?(\*\/|$)|\/\/.*|"(\\.|[^"\\\n])*"?/g, (found) => found.replace(/[^\r\n]/g, ' '));

/** The linker knows no lines, so look for the name. */
function firstMention(word: string, files: Files): Place | undefined {
  const pattern = new RegExp(`\\b${word}\\b`);
  for (const [path, text] of Object.entries(files)) {
    const lines = codeOf(text).split(LINE_BREAK);
    const index = lines.findIndex((line) => pattern.test(line));
    if (index >= 0) return { path, line: index + 1, column: lines[index].search(pattern) + 1 };
  }
  return undefined;
}

/** The last part of a name, without the side, a class or C++'s list of parameters. */
const wordOf = (symbol: string) => /(\w*)(?:\(|$)/.exec(symbol)?.[1].replace(/^EAST/, '') ?? '';

function explainLinking(said: string, files: Files): LoadError | undefined {
  const errors = Array.from(said.matchAll(LINK_ERROR), ([, kind, symbol]) => ({ kind, symbol }));
  if (errors.length === 0) return undefined;
  const missing = errors.filter(({ kind }) => kind === 'undefined symbol').map(({ symbol }) => symbol);
  const trespass = trespassAmong(missing.map((symbol) => symbol.replace(/\(\)$/, '')));
  if (trespass) return trespass;

  const players = new Set(missing.filter((symbol) => /^EASTplayer[1-4]$/.test(symbol)));
  if (players.size > 0)
    return new LoadError(`it does not define ${asWritten([...players].sort().join(', '))}`);
  const [{ kind, symbol }] = errors;
  const word = wordOf(symbol);
  let reason = `${asWritten(symbol)} is used with other types than it has. Is a declaration or a header missing?`;
  if (kind === 'duplicate symbol') reason = `${asWritten(symbol)} is defined in more than one file`;
  if (kind === 'undefined symbol') {
    const calls = Object.values(files).flatMap((text) => codeOf(text).match(/\b\w+(?=\)?\()/g) ?? []);
    const hint = suggestion(
      word,
      calls.filter((other) => other !== word && other.length > 2),
    );
    reason = `${asWritten(symbol)} is not defined.${hint}`;
  }
  const place = word === '' ? undefined : firstMention(word, files);
  return place ? errorAt(place, reason, files) : new LoadError(reason);
}

/** The first thing that is wrong, at its place in the team's own files. */
export function explainRefusal(said: string, files: Files): LoadError {
  const diagnostics = diagnosticsIn(said);
  const first = diagnostics.findIndex(({ isError }) => isError);
  if (first < 0) {
    const reason = /error: (.*)/.exec(said)?.[1] ?? said.slice(said.lastIndexOf('\n') + 1);
    return explainLinking(said, files) ?? new LoadError(asWritten(reason));
  }
  // An error inside a library's template is followed by notes that lead back to the team.
  const place =
    diagnostics.slice(first).find(({ path }) => path.startsWith(TEAM_FOLDER)) ?? diagnostics[first];
  return errorAt(place, asWritten(diagnostics[first].text), files);
}
