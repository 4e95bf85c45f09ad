import { readFileSync } from 'node:fs';
import { ProcessTree } from '../../dist/process/usage.js';

function commandLineOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  } catch {
    return '';
  }
}

/** The living processes below one whose command line matches, the oldest first. Zero bytes part its words. */
export const processesUnder = (root, pattern) =>
  new ProcessTree(root).members().filter((pid) => pid !== root && pattern.test(commandLineOf(pid)));
