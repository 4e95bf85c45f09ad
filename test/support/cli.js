import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli/main.js');
export const fixture = (path) => join(ROOT, 'test/fixtures', path);

// No test may read or make the user's own key for aliases.
const keyFolder = mkdtempSync(join(tmpdir(), 'gridsoccer key '));
process.env.GRIDSOCCER_ALIAS_KEY = join(keyFolder, 'alias-key.json');
process.on('exit', () => rmSync(keyFolder, { recursive: true, force: true }));

/** Starts the command. `finished` resolves to its exit status and output. */
export function start(args, options = {}) {
  const child = spawn(process.execPath, [CLI, ...args.map(String)], options);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const finished = once(child, 'close').then(([status, signal]) => ({ status, signal, ...output }));
  return { child, output, finished };
}

export const run = (args, options) => start(args, options).finished;

/** Runs a command that must succeed, and returns its JSON. */
export async function runJson(args, options) {
  const { status, stdout, stderr } = await run([...args, '--json'], options);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** A folder with these files, removed after the test. Its name has a space and an accent on purpose. */
export function scratch(t, files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gridsoccer é ')));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
