import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { ROOT, runJson } from './cli.js';

const STARTER = readFileSync(join(ROOT, 'starters/team.ts'), 'utf8');

/** The starter team, made worse by standing still in this share of its turns. */
export function student(name, idleness = 0) {
  return STARTER.replace("'My Team'", () => JSON.stringify(name)).replace(
    'const ball =',
    `if (Math.random() < ${idleness}) return 'STAY';\nconst ball =`,
  );
}

export const tournamentArguments = (...more) => [
  'tournament',
  '--out',
  'results',
  '--games',
  4,
  '-p',
  2,
  ...more,
];
export const hold = (cwd, ...more) => runJson(tournamentArguments(...more), { cwd });
export const readResult = (cwd, name) => readFileSync(join(cwd, 'results', name), 'utf8');
export const readCsv = (cwd, name) => parse(readResult(cwd, name), { bom: true, columns: true });
export const standingOf = ({ standings }, id) => standings.find((standing) => standing.id === id);

/** Breaks rule 99 whenever the sixth tick of a point is its turn. */
export const VIOLATOR = `export default { name: 'Caught', create: () => ({ act(view) {
  if (view.tick === 5) process.binding('fs');
  return view.ballDirection;
} }) };`;
