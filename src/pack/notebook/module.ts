// Makes an ordinary module of a notebook, so that it plays as any team in Python does. Lines keep their places.
import { basename } from 'node:path';
import { refusal } from '../../common/errors.ts';
import type { WorkFile } from '../../process/work-folder.ts';
import { textOf } from '../program/files.ts';
import { cellsOfExport, EXPORT_MARK } from './cells.ts';
import { cellMark, placeInCell } from './places.ts';
import { selectStatements } from './selection.ts';
import { lineEndsIn, statementsIn } from './statements.ts';
import { findTraining } from './training.ts';

const MAX_CODE_LENGTH = 1_000_000;
const MOST_STATEMENTS = 10_000;
const READS_FILE = /\b(load|read)\w*\(|\bopen\([^,]*\)/;
const DATA_FILE =
  /["'/]([^"'/\n{}]{1,200}\.(?:pkl|pickle|joblib|json|np[yz]|pth?|h5|keras|csv|txt|bin|dat))["']/g;
const WRITES_FILE = /^\s*%%(?:write)?file +(?:\.\/)?(\w[\w.-]*) *\n/;
/** A cell that starts with `%%` is not Python, but for these. */
const WRAPS_PYTHON = /^\s*%%(time|timeit|prun|capture)\b/;
const PLAIN_IMPORT = /^from gridsoccer import ([\w, ]+)$/m;

export interface NotebookModule {
  readonly text: string;
  /** What its `%%writefile` cells would write, by name. */
  readonly written?: ReadonlyMap<string, string>;
  /** Why the team may not be the one that its notebook made, given the files that it plays with. */
  doubtWith(files: readonly WorkFile[]): string | undefined;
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

/** `placeOf` names a line of a cell. */
function select(cells: readonly string[], file: string, placeOf: (cell: number, line: number) => string) {
  const tooLarge = (what: string) => refusal('too-large', `${file} ${what}`, { file });
  function followed<Result>(follow: () => Result): Result {
    try {
      return follow();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw tooLarge('is too intricate to take a team from. Put the team in a .py file.');
    }
  }
  if (cells.join('').length > MAX_CODE_LENGTH)
    throw tooLarge(`is past a notebook's limit of ${MAX_CODE_LENGTH / 1e6} MB of code`);
  const statements = cells.map((source, cell) => {
    let line = 1;
    return statementsIn(source).map((code) => {
      const statement = { code, cell, line };
      line += lineEndsIn(code).length;
      return statement;
    });
  });
  const all = statements.flat();
  if (all.length > MOST_STATEMENTS)
    throw tooLarge(`is past a notebook's limit of ${MOST_STATEMENTS} statements`);
  const selection = followed(() => selectStatements(all));
  const { kept, needed, missed, isInteractive } = selection;
  if (missed) {
    const { statement, name } = missed;
    throw refusal(
      'no-team',
      `${placeOf(statement.cell, statement.line)}: the team uses ${name}, which is set here by code that plays games or needs a notebook, and is not run. Write its value into the code.`,
      { file, hold: 'notebook' },
    );
  }
  const texts = statements.map((own) =>
    own
      .map((each) => (kept.has(each) ? withoutUnusedImports(each.code, needed) : lineEndsIn(each.code)))
      .join(''),
  );

  function doubtWith([, ...others]: readonly WorkFile[]): string | undefined {
    const text = texts.join('\n');
    const helpers = others.filter(({ name }) => name.endsWith('.py')).map(textOf);
    if (helpers.join('').length > MAX_CODE_LENGTH)
      return `${file} has too much code beside it to tell what its other cells change.`;
    const training = followed(() => findTraining(all, selection, helpers));
    if (training) {
      const { statement, name } = training;
      return `${placeOf(statement.cell, statement.line)} is not run, and in the notebook it may have changed ${name}, which the team keeps from game to game. If that trained the team, it plays untrained: save what it learnt in a file that it loads.`;
    }
    const names = new Set(others.map(({ name }) => basename(name)));
    const [, lacking] = [...text.matchAll(DATA_FILE)].find(([, name]) => !names.has(name)) ?? [];
    return lacking && READS_FILE.test(text)
      ? `${file} may read ${lacking}, which is not with it. A cell that is not run may have made or fetched that file.`
      : undefined;
  }
  return { texts, isInteractive, doubtWith };
}

/** Throws a `LoadError` if the team rests on a statement that cannot be run. */
export function moduleOfNotebook(given: readonly string[], name: string): NotebookModule {
  const sources = given.map(withUnixLines);
  const placeOf = (cell: number, line: number) => `${placeInCell(name, cell + 1)}:${line}`;
  const { texts, doubtWith } = select(sources.map(pythonIn), name, placeOf);
  const written = sources.flatMap((source) => {
    const [header, file] = WRITES_FILE.exec(source) ?? [];
    return header && file ? [[file, source.slice(header.length)] as const] : [];
  });
  const text = texts.map((code, at) => (code.trim() ? `${cellMark(at + 1)}\n${code}\n` : '')).join('');
  return { text, written: new Map(written), doubtWith };
}

/** Undefined for a file that runs as it is, whatever made it. */
export function moduleOfExport(given: string, name: string): NotebookModule | undefined {
  const sources = cellsOfExport(withUnixLines(given));
  const isPython = sources.every((source) => statementsIn(source).join('') === source);
  if (isPython && (!EXPORT_MARK.test(given) || given.length > MAX_CODE_LENGTH)) return undefined;
  const placeOf = (cell: number, line: number) =>
    `${name}:${lineEndsIn(sources.slice(0, cell).join('')).length + line}`;
  const { texts, isInteractive, doubtWith } = select(sources, name, placeOf);
  return isPython && !isInteractive ? undefined : { text: texts.join(''), doubtWith };
}
