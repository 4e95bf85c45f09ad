// Makes an ordinary module of a notebook, so that it plays as any team in Python does. Lines keep their places.
import { refusal } from '../../common/errors.ts';
import { cellsOfExport, EXPORT_MARK } from './cells.ts';
import { cellMark, placeInCell } from './places.ts';
import { selectStatements } from './selection.ts';
import { lineEndsIn, statementsIn } from './statements.ts';

const MAX_CODE_LENGTH = 1_000_000;
const WRITES_FILE = /^\s*%%(?:write)?file +(?:\.\/)?(\w[\w.-]*) *\n/;
/** A cell that starts with `%%` is not Python, but for these. */
const WRAPS_PYTHON = /^\s*%%(time|capture)\b/;
const PLAIN_IMPORT = /^from gridsoccer import ([\w, ]+)$/m;

export interface NotebookModule {
  readonly text: string;
  /** What its `%%writefile` cells would write, by name. */
  readonly written: ReadonlyMap<string, string>;
}

const withUnixLines = (text: string) => text.replace(/\r\n?/g, '\n');

function pythonIn(cell: string): string {
  const isCode = WRITES_FILE.test(cell) ? /^class .*\bTeam\b/m.test(cell) : WRAPS_PYTHON.test(cell);
  return isCode || !/^\s*%%/.test(cell) ? cell : '';
}

/** Importing `play_game` would load the whole package in every game. */
function withoutUnusedImports(code: string, needed: ReadonlySet<string>): string {
  return code.replace(PLAIN_IMPORT, (_, list: string) => {
    const names = list.split(',').filter((name) => needed.has(name.trim().replace(/.* /, '')));
    return names.length > 0 ? `from gridsoccer import ${names.join(',').trim()}` : 'pass';
  });
}

function select(cells: readonly string[], file: string) {
  if (cells.join('').length > MAX_CODE_LENGTH)
    throw refusal('too-large', `${file} is past a notebook's limit of ${MAX_CODE_LENGTH / 1e6} MB of code`, {
      file,
    });
  const statements = cells.map((source, cell) => {
    let line = 1;
    return statementsIn(source).map((code) => {
      const statement = { code, cell, line };
      line += lineEndsIn(code).length;
      return statement;
    });
  });
  const { kept, needed, ...rest } = selectStatements(statements.flat());
  const texts = statements.map((own) =>
    own.map((each) => (kept.has(each) ? withoutUnusedImports(each.code, needed) : lineEndsIn(each.code))),
  );
  return { cells: texts.map((own) => own.join('')), ...rest };
}

function needsNotebook(file: string, line: number, name: string): Error {
  return refusal(
    'no-team',
    `${file}:${line}: the team uses ${name}, which is set here by code that plays games or needs a notebook, and is not run. Write its value into the code.`,
    { file, hold: 'notebook' },
  );
}

/** Throws a `LoadError` if the team rests on a statement that cannot be run. */
export function moduleOfNotebook(given: readonly string[], name: string): NotebookModule {
  const sources = given.map(withUnixLines);
  const { cells, missed } = select(sources.map(pythonIn), name);
  if (missed)
    throw needsNotebook(placeInCell(name, missed.statement.cell + 1), missed.statement.line, missed.name);
  const written = sources.flatMap((source) => {
    const [header, file] = WRITES_FILE.exec(source) ?? [];
    return header && file ? [[file, source.slice(header.length)] as const] : [];
  });
  const text = cells.map((code, at) => (code.trim() ? `${cellMark(at + 1)}\n${code}\n` : '')).join('');
  return { text, written: new Map(written) };
}

/** Undefined for a file that runs as it is, whatever made it. */
export function moduleOfExport(given: string, name: string): string | undefined {
  const sources = cellsOfExport(withUnixLines(given));
  const isPython = sources.every((source) => statementsIn(source).join('') === source);
  if (isPython && (!EXPORT_MARK.test(given) || given.length > MAX_CODE_LENGTH)) return undefined;
  const { cells, missed, isInteractive } = select(sources, name);
  if (isPython && !isInteractive) return undefined;
  if (!missed) return cells.join('');
  const { cell, line } = missed.statement;
  throw needsNotebook(name, lineEndsIn(sources.slice(0, cell).join('')).length + line, missed.name);
}
