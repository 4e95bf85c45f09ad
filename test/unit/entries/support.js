import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { readArguments } from '../../../src/entries/arguments.ts';
import { findCandidates } from '../../../src/entries/candidates.ts';
import { scratch } from '../../support/cli.js';

export const TEAM = 'from gridsoccer import Team\nclass Mine(Team): pass\n';

/** What a run would enter, given these files and the arguments `typed`. `decisions` are by an entry's or a student's id. */
export async function find(
  t,
  files,
  typed,
  { roster, decisions = {}, cwd = scratch(t, files), ...options } = {},
) {
  const out = join(cwd, 'results');
  const given = await readArguments(
    typed.map((path) => join(cwd, path)),
    { out, roster: roster && join(cwd, roster) },
    options.loneFolder,
  );
  mkdirSync(out, { recursive: true });
  const decisionFor = ({ id, students }) => ({
    from: cwd,
    ...(decisions[id] ?? decisions[students?.[0]?.id]),
  });
  const instructorsFiles = options.instructorsFiles?.map((path) => join(cwd, path));
  return { cwd, ...(await findCandidates({ ...given, decisionFor, instructorsFiles })) };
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

/** By id: why each is held, and its choices. */
export const holds = ({ held }) =>
  Object.fromEntries(held.map(({ id, kind, choices }) => [id, [kind, ...choices]]));
