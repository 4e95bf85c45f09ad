// Between the lines of the module that a notebook plays as, and the cells that its author sees.
import type { Failure, SourcePlace } from '../../game/fault.ts';
import type { WorkFile } from '../../process/work-folder.ts';
import type { ProgramCode } from '../team-code.ts';

const CELL_MARK = /^# %% cell (\d+)$/;
const IN_CELL = /^(.+\.ipynb)\[cell (\d+)\]$/is;

export const moduleNameOf = (notebook: string): string => `${notebook}.py`;
export const cellMark = (cell: number): string => `# %% cell ${cell}`;
/** Cells are counted from 1, with those of text. */
export const placeInCell = (notebook: string, cell: number): string => `${notebook}[cell ${cell}]`;

const linesOf = ({ base64 }: WorkFile) => Buffer.from(base64, 'base64').toString().split('\n');

/** The failure with each place in a notebook given by its cell, and its line in that cell. */
export function inCells(failure: Failure, module: WorkFile): Failure {
  if (!/\.ipynb\.py$/i.test(module.name)) return failure;
  const notebook = module.name.slice(0, -'.py'.length);
  const lines = linesOf(module);
  function moved<Place extends SourcePlace>(place: Place): Place {
    if (place.file !== module.name) return place;
    const { line = 0 } = place;
    const mark = lines.slice(0, line).findLastIndex((text) => CELL_MARK.test(text));
    if (mark < 0) return { ...place, file: notebook };
    const cell = Number(CELL_MARK.exec(lines[mark])?.[1]);
    return { ...place, file: placeInCell(notebook, cell), line: line - mark - 1 };
  }
  return { ...moved(failure), callers: failure.callers?.map(moved) };
}

/** The text of a line that `inCells` has named. */
export function lineInCell({ files }: ProgramCode, { file = '', line = 0 }: SourcePlace): string | undefined {
  const [, notebook, cell] = IN_CELL.exec(file) ?? [];
  if (files[0]?.name !== moduleNameOf(notebook)) return undefined;
  const lines = linesOf(files[0]);
  return lines[lines.indexOf(cellMark(Number(cell))) + line];
}
