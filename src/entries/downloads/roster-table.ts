// A roster's file as rows of text, in each way in which it can be read.
import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { UsageError } from '../../common/errors.ts';
import { endingOf, isFile } from '../../pack/folders.ts';
import { checkedChunksOf, filesAt } from './tree.ts';
import { openZip } from './zip.ts';

const MAX_ROSTER_BYTES = 20_000_000;
const WORKBOOK_LIMITS = { unpackedBytes: 50_000_000, names: 1000, cells: 5_000_000 };
/** Spreadsheets separate cells as their locale does. The last is Markdown's. */
const SEPARATORS = [',', ';', '\t', '|'];
const FENCE = /^ {0,3}(?:```|~~~).*$/m;

export type Rows = readonly (readonly string[])[];

export interface TableReading {
  readonly rows: Rows;
  /** A workbook's. */
  readonly sheet?: string;
  /** Whether an unusual separator splits every row. */
  readonly isSeparated?: boolean;
}

export interface TableReadings {
  readonly readings: TableReading[];
  /** Why some separator gave no reading. */
  readonly problem?: string;
}

/** Without those that are empty, or only rule off a header. */
const filled = (rows: Rows) => rows.filter((row) => row.some((cell) => /[^\s:|-]/.test(cell)));

function unfenced(text: string): string {
  const [before, inside, , another] = text.split(FENCE);
  if (another !== undefined) throw new UsageError('it has several code fences. Keep only the class list.');
  return inside?.trim() ? inside : before;
}

async function readText(bytes: Buffer): Promise<TableReadings> {
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new UsageError('it is not text in UTF-8. Save it as "CSV UTF-8", or as .xlsx.');
  const text = unfenced(new TextDecoder().decode(bytes));
  const { parse } = await import('csv-parse/sync');
  const options = { record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true, relax_quotes: true };
  let problem: string | undefined;
  const readings = SEPARATORS.flatMap((delimiter) => {
    if (delimiter !== ',' && !text.includes(delimiter)) return [];
    try {
      const rows = filled(parse(text, { ...options, delimiter }));
      return { rows, isSeparated: delimiter !== ',' && rows.every((row) => row.length > 1) };
    } catch (error) {
      problem ??= (error as Error).message;
      return [];
    }
  });
  return { readings, problem };
}

/** The library makes room for every cell up to the last one that a sheet names. */
function cellsSpannedBy(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters, row] of xml.matchAll(/\br(?:ef)?\s*=\s*["'](?:\w*:)?([A-Z]*)(\d+)/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}

/** The parts that hold cells, checked against the limits, which the library would not do. */
async function partsOfWorkbook(path: string): Promise<Record<string, Uint8Array>> {
  const { unpackedBytes, names, cells } = WORKBOOK_LIMITS;
  const zip = await openZip(path, 'it', names);
  const parts: Record<string, Uint8Array> = {};
  const used = { bytes: 0, cells: 0 };
  try {
    for (const { node, parts: place } of filesAt(zip.root, [])) {
      if (node.kind !== 'file' || !/\.(xml|rels)$/.test(node.name)) continue;
      used.bytes += node.bytes;
      if (used.bytes > unpackedBytes)
        throw new UsageError(`it unpacks to more than ${unpackedBytes / 1e6} MB`);
      const content = await buffer(checkedChunksOf(node));
      if (content.includes('sheetData')) used.cells += cellsSpannedBy(content.toString());
      if (used.cells > cells)
        throw new UsageError(`it spans more than ${cells} cells. Save the class list as "CSV UTF-8".`);
      parts[place.join('/')] = content;
    }
  } finally {
    zip.close();
  }
  return parts;
}

/** A spreadsheet makes a time of "01:30:00", counted from the end of 1899. */
function textOfCell(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '');
  const seconds = Math.round((cell.getTime() - Date.UTC(1899, 11, 30)) / 1000);
  if (cell.getUTCFullYear() > 1901) return cell.toISOString().slice(0, 19).replace('T', ' ');
  return [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].join(':');
}

async function readWorkbook(path: string): Promise<TableReadings> {
  const [{ zipSync }, { default: readSheets }] = await Promise.all([
    import('fflate'),
    import('read-excel-file/node'),
  ]);
  try {
    const sheets = await readSheets(Buffer.from(zipSync(await partsOfWorkbook(path), { level: 0 })));
    const readings = sheets.map(({ sheet, data }) => ({
      sheet,
      rows: filled(data.map((row) => row.map(textOfCell))),
    }));
    return { readings: readings.filter(({ rows }) => rows.length > 0) };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError('it is damaged, or is not an .xlsx workbook. Save it as .xlsx, or as "CSV UTF-8".');
  }
}

/** Throws a `UsageError` whose message is a clause. */
export async function readingsOf(path: string): Promise<TableReadings> {
  if (!isFile(path)) throw new UsageError('there is no such file');
  if (statSync(path).size > MAX_ROSTER_BYTES)
    throw new UsageError(`it is larger than ${MAX_ROSTER_BYTES / 1e6} MB`);
  return endingOf(path) === '.xlsx' ? readWorkbook(path) : readText(readFileSync(path));
}
