// Writes the table of options in docs/commands.md. Run it with `node --import tsx scripts/reference.js`.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import * as operations from '../src/api/operations.ts';
import { leavesOf, wordsOf } from '../src/api/schema.ts';
import { describeDefault, flagFor } from '../src/cli/options.ts';

const PAGE = new URL('../docs/commands.md', import.meta.url);
const GENERATED = /(?<=<!-- scripts\/reference.js writes this table. -->\n\n)(\|.*\n)*/;
const COMMANDS_ONLY = ['teams', 'replay', 'studio'];

const isCommand = (exported) => exported.fields && exported !== operations.ENVIRONMENT;
const code = (text) => `\`${text.replaceAll('|', '\\|')}\``;

function cellsOf(operation, path, field) {
  const hasFunction = { cli: true, node: !COMMANDS_ONLY.includes(operation) };
  hasFunction.python = hasFunction.node && operation !== 'worker';
  const spellings = {
    cli: flagFor(path, field),
    node: path,
    python: path.replace(/\w+$/, wordsOf(path, '_')),
  };
  const names = Object.entries(spellings).map(([front, spelling]) =>
    hasFunction[front] && (field.fronts?.includes(front) ?? true) ? code(spelling) : '',
  );
  const meaning = field.help.replace(/^./, (first) => first.toUpperCase());
  const range = field.placeholder === 'n' && !path.endsWith('tick') ? `: ${field.expects}` : '';
  return {
    names,
    about: [meaning + range, field.variable ? code(field.variable) : (describeDefault(field) ?? '')],
  };
}

/** An option that is defined once has one row, which lists the operations that take it. */
function table() {
  const rows = new Map();
  for (const { name, fields } of Object.values(operations).filter(isCommand)) {
    for (const [path, field] of leavesOf(fields)) {
      const { names, about } = cellsOf(name, path, field);
      const key = `${wordsOf(path, '-')} ${about}`;
      const row = rows.get(key) ?? { names, about, takers: [] };
      rows.set(key, {
        about,
        names: row.names.map((each, at) => each || names[at]),
        takers: [...row.takers, name],
      });
    }
  }
  const lines = [
    ['Flag', 'Node', 'Python', 'For', 'Meaning', 'Default'],
    Array(6).fill('---'),
    ...[...rows.keys()].sort().map((key) => {
      const { names, takers, about } = rows.get(key);
      return [...names, takers.join(', '), ...about];
    }),
  ];
  return lines.map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}

export const currentPage = () => readFileSync(PAGE, 'utf8').replace(GENERATED, table);

if (import.meta.url === pathToFileURL(process.argv[1]).href) writeFileSync(PAGE, currentPage());
