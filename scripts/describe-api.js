// The editor's completions, taken from the declaration files so that they cannot drift from the code.
import { readdirSync, readFileSync } from 'node:fs';
import * as kit from '../dist/kit/index.js';

const DOC = String.raw`(?:/\*\*((?:(?!\*/)[^])*)\*/\s*)?`;
const MEMBER = new RegExp(String.raw`${DOC}^ {4}(?:readonly )?(\w+)\??((?:.*\{\n(?: {8}.*\n)+)?.*);$`, 'gm');
const EXPORT = new RegExp(String.raw`${DOC}^export declare (?:function|const) (\w+)(.*);$`, 'gm');

function entries(text, pattern) {
  return Array.from(text.matchAll(pattern), ([, doc = '', name, signature]) => ({
    name,
    signature: signature.replace(/\s+/g, ' '),
    doc: doc.replace(/\s+\*\s|`/g, (found) => (found === '`' ? '' : ' ')).trim(),
  }));
}

export function describeApi() {
  const contract = readFileSync('dist/game/team.d.ts', 'utf8');
  const members = (name) =>
    entries(new RegExp(`^export interface ${name} [^]*?^}`, 'm').exec(contract)[0], MEMBER);
  const kitText = readdirSync('dist/kit')
    .filter((file) => file.endsWith('.d.ts'))
    .map((file) => readFileSync(`dist/kit/${file}`, 'utf8'));
  return {
    ...Object.fromEntries(['Setup', 'Draw', 'Field', 'Players'].map((name) => [name, members(name)])),
    View: [...members('Square'), ...members('View')],
    kit: entries([contract, ...kitText].join('\n'), EXPORT).filter(({ name }) => name in kit),
  };
}
