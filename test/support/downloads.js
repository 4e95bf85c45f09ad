import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';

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
