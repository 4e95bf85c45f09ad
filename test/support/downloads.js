import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { Header } from 'tar';

/** A file's content is text or bytes, or `[content, options]` as fflate takes it. */
export function zipOf(files) {
  const entries = Object.entries(files).map(([name, file]) => {
    const [content, options = {}] = Array.isArray(file) ? file : [file];
    return [name, [new Uint8Array(Buffer.from(content)), options]];
  });
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

export const linkTo = (target) => [target, { os: 3, attrs: 0o120777 << 16 }];

/** Makes the last file in a zip claim another size. */
export function claiming(zip, bytes) {
  zip.writeUInt32LE(bytes, zip.lastIndexOf('PK\x01\x02') + 24);
  return zip;
}

export const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, file]) => [`${folder}/${name}`, file]));

/** The text of every file in a folder and below, by its path from there. */
export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

/** A Jupyter notebook with these cells of code, after one of text. */
export function notebookOf(...sources) {
  const cells = sources.map((source) => ({
    cell_type: 'code',
    source: source.split(/(?<=\n)/),
    outputs: [],
  }));
  return JSON.stringify({ cells: [{ cell_type: 'markdown', source: '# Project' }, ...cells], nbformat: 4 });
}

/** A file's content is text or bytes, or the fields of its header, such as `{ type: 'Link', linkpath }`. */
export function tarOf(files) {
  const blocks = Object.entries(files).flatMap(([path, file]) => {
    const isContent = typeof file === 'string' || Buffer.isBuffer(file);
    const content = Buffer.from(isContent ? file : '');
    const header = new Header({
      path,
      type: 'File',
      mode: 0o644,
      size: content.length,
      ...(!isContent && file),
    });
    header.encode();
    return [header.block, content, Buffer.alloc(-content.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

/** An .xlsx file. Each sheet is a list of rows, or the XML of its rows. */
export function workbookOf(sheets) {
  const cell = (value, column, row) => {
    const place = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    return typeof value === 'number'
      ? `<c ${place}><v>${value}</v></c>`
      : `<c ${place} t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const rowsOf = (rows) =>
    rows
      .map(
        (cells, row) =>
          `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join('')}</row>`,
      )
      .join('');
  const each = (make) => Object.keys(sheets).map(make).join('');
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const parts = Object.values(sheets).map((rows, at) => [
    `xl/worksheets/sheet${at}.xml`,
    `<worksheet><sheetData>${Array.isArray(rows) ? rowsOf(rows) : rows}</sheetData></worksheet>`,
  ]);
  return zipOf({
    'xl/workbook.xml': `<workbook xmlns:r="${type}"><sheets>${each((name, at) => `<sheet name="${name}" r:id="r${at}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, at) => `<Relationship Id="r${at}" Type="${type}/worksheet" Target="worksheets/sheet${at}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(parts),
  });
}
