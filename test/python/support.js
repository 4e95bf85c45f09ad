import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';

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
