import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/cli.js';

/** Resolves to the exit status and the output. */
export const attempt = (program, args, options) =>
  new Promise((resolve) => {
    execFile(program, args.map(String), options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    );
  });

/** Runs a program that must succeed, and resolves to its standard output. */
export async function output(program, args, options) {
  const { status, stdout, stderr } = await attempt(program, args, options);
  assert.equal(status, 0, `${program} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

/** The gridsoccer.py that the first release wrote beside a team. It is known by its first line. */
export const RELEASED_COPY = readFileSync(join(ROOT, 'python/gridsoccer/_contract.py'), 'utf8').replace(
  /.*/,
  '"""The contract between gridsoccer and a team in Python.',
);
