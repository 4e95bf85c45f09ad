// Writes the lists of options in docs/commands.md. Run it with `node --import tsx scripts/reference.js`.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import * as operations from '../src/api/operations.ts';
import { leavesOf, wordsOf } from '../src/api/schema.ts';
import { describeDefault, flagFor } from '../src/cli/options.ts';

const PAGE = new URL('../docs/commands.md', import.meta.url);
const GENERATED = /(?<=<!-- scripts\/reference.js writes these lists. -->\n\n).*?(?=^## )/ms;
/** A flag that fewer commands take is only named, since their own pages and help describe it. */
const SHARED_BY = 6;

const isCommand = (exported) => exported.fields && exported !== operations.ENVIRONMENT;
const isOn = (field, front) => field.fronts?.includes(front) ?? true;
const longFlag = ({ path, field }) => `\`${/--[\w-]+/.exec(flagFor(path, field))}\``;

const USES = Object.values(operations)
  .filter(isCommand)
  .flatMap(({ name, fields }) => [...leavesOf(fields)].map(([path, field]) => ({ name, path, field })));
const FLAGS = USES.filter(({ field }) => isOn(field, 'cli'));
const isShared = ({ path }) => FLAGS.filter((use) => use.path === path).length >= SHARED_BY;

function groupsOf(uses, keyOf) {
  const keys = [...new Set(uses.map(keyOf))].sort();
  return keys.map((key) => uses.filter((use) => keyOf(use) === key));
}

const commonest = (values) => groupsOf(values, String).sort((a, b) => b.length - a.length)[0];

function describe(label, uses) {
  const [help] = commonest(uses.map(({ field }) => field.help));
  const { placeholder, expects } = uses[0].field;
  const defaults = commonest(uses.map(({ field }) => field.variable ?? describeDefault(field)));
  const notes = [
    placeholder === 'n' && expects.replace('a whole number from ', ''),
    defaults[0] && defaults.length > uses.length / 2 && `default ${defaults[0]}`,
  ].filter(Boolean);
  return `- ${label}: ${help}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
}

function libraryName({ path, field }) {
  if (!isOn(field, 'node')) return `\`${wordsOf(path, '_')}\`, in Python`;
  return isOn(field, 'python') ? `\`${path}\`` : `\`${path}\`, in Node`;
}

function lists() {
  const shared = groupsOf(FLAGS.filter(isShared), longFlag).map((uses) => describe(longFlag(uses[0]), uses));
  const own = groupsOf(
    FLAGS.filter((use) => !isShared(use)),
    ({ name }) => name,
  ).map((uses) => `- \`${uses[0].name}\`: ${uses.map(longFlag).join(', ')}`);
  const inLibraries = groupsOf(
    USES.filter(({ field }) => !isOn(field, 'cli')),
    ({ path }) => path,
  ).map((uses) => describe(libraryName(uses[0]), uses));
  return [
    ['Many commands share these:', shared],
    ["Each command's page and help describe its own:", own],
    ['Only the libraries have these:', inLibraries],
  ]
    .map(([lead, lines]) => `${lead}\n\n${lines.join('\n')}\n\n`)
    .join('');
}

export const currentPage = () => readFileSync(PAGE, 'utf8').replace(GENERATED, lists);

if (import.meta.url === pathToFileURL(process.argv[1]).href) writeFileSync(PAGE, currentPage());
