import { readFileSync } from 'node:fs';
import { fixture } from './cli.js';

/** The rows of a tab-separated fixture, by the names in its header, with numbers as numbers. */
export function readTable(name) {
  const [header, ...rows] = readFileSync(fixture(name), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split('\t'));
  const parse = (cell) => (/^\d+$/.test(cell) ? Number(cell) : cell);
  return rows.map((row) => Object.fromEntries(header.map((column, index) => [column, parse(row[index])])));
}
