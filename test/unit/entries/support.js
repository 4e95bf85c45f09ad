import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { readArguments } from '../../../src/entries/arguments.ts';
import { findCandidates } from '../../../src/entries/candidates.ts';
import { scratch } from '../../support/cli.js';

export const TEAM = 'from gridsoccer import Team\nclass Mine(Team): pass\n';

/** What a run would enter, given these files and the arguments `typed`. */
export async function find(t, files, typed, { roster, cwd = scratch(t, files), ...options } = {}) {
  const out = join(cwd, 'results');
  const given = await readArguments(
    typed.map((path) => join(cwd, path)),
    { out, roster: roster && join(cwd, roster), ...options },
  );
  mkdirSync(out, { recursive: true });
  return { cwd, ...(await findCandidates(given)) };
}

/** By id: each student as "name id", with "late" if they were. */
export const whose = (listed) =>
  Object.fromEntries(
    listed.map(({ id, students }) => [
      id,
      students?.map(({ name, id, late }) => `${name} ${id}${late ? ' late' : ''}`),
    ]),
  );

export const reasons = ({ rejected }) => Object.fromEntries(rejected.map(({ id, message }) => [id, message]));
