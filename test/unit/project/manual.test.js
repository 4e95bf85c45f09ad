import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { currentPage } from '../../../scripts/reference.js';
import { COMMANDS } from '../../../src/cli/command-list.ts';
import { ROOT } from '../../support/cli.js';

const PAGES = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');

/** Each match of the pattern in the README, the changelog and the manual, after the page that it is on. */
function matches(pattern) {
  const found = ['README.md', 'CHANGELOG.md', ...PAGES].flatMap((page) =>
    Array.from(textOf(page).matchAll(pattern), ([, ...groups]) => [page, ...groups]),
  );
  assert.ok(found.length > 0);
  return found;
}

const anchorsOf = (page) =>
  Array.from(textOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link leads to a file, and to a heading in it', () => {
  const broken = matches(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g).filter(([page, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  assert.deepEqual(broken, []);
});

test('the README links every page', () => {
  assert.deepEqual(
    PAGES.filter((page) => !textOf('README.md').includes(`(${page})`)),
    [],
  );
});

test('every path and npm script that is named exists', () => {
  const { scripts } = JSON.parse(textOf('package.json'));
  const paths = matches(/\b((?:src|test|scripts|examples)\/[\w./-]*\w)/g);
  const missing = [
    ...paths.filter(([, path]) => !existsSync(join(ROOT, path))),
    ...matches(/npm run ([\w:]+)/g).filter(([, name]) => !(name in scripts)),
  ];
  assert.deepEqual(missing, []);
});

test('every command that is shown has only flags that it takes', () => {
  const unknown = [];
  for (const [page, name, rest] of matches(/(?:^[ $]*|`|&& )gridsoccer ([a-z]+)([^`#&\n]*)/gm)) {
    const { options } = COMMANDS.find((command) => command.name() === name) ?? {};
    if (!options) {
      unknown.push([page, name]);
      continue;
    }
    const known = ['--help', ...options.flatMap(({ short, long }) => [short, long])];
    for (const flag of rest.match(/(?<= )--?[a-z][\w-]*/g) ?? [])
      if (!known.includes(flag)) unknown.push([page, name, flag]);
  }
  assert.deepEqual(unknown, []);
});

test('the manual has at most 25,000 words', () => {
  const words = PAGES.flatMap((page) => textOf(page).match(/\S+/g)).length;
  assert.ok(words <= 25_000, `It has ${words}.`);
});

test('the manual names every function and constant that the libraries export', async () => {
  const manual = PAGES.map(textOf).join('');
  const entries = ['index.ts', 'kit/index.ts', 'node.ts'].map((entry) => import(`../../../src/${entry}`));
  const names = (await Promise.all(entries)).flatMap(Object.keys);
  assert.deepEqual(
    names.filter((name) => !RegExp(`\`${name}\\b`).test(manual)),
    [],
  );
});

test('the lists of options are current', () => {
  assert.deepEqual(
    textOf('docs/commands.md').split('\n'),
    currentPage().split('\n'),
    'Run scripts/reference.js.',
  );
});
