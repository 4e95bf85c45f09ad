import { Help } from 'commander';
import type { TEAMS } from '../../api/operations.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { DEFAULT_RULES } from '../../game/options.ts';
import type { Rules } from '../../game/team.ts';
import { teams } from '../../teams/index.ts';
import { RATINGS } from '../../teams/ratings.ts';
import { printJson } from '../output.ts';

const list = Object.entries(teams).map(([id, { name, description }]) => ({ id, name, description }));

const widest = (key: 'id' | 'name') => Math.max(...list.map((team) => team[key].length));

/** On a terminal a description wraps within its column. In a pipe each team keeps to one line. */
function printTable(rules: Rules): void {
  for (const { id, name, description } of list) {
    const rating = `Elo ${RATINGS[id][rules]}`.padEnd('Elo 1500'.length);
    const start = `${id.padEnd(widest('id'))}  ${name.padEnd(widest('name'))}  ${rating}  `;
    const wrapped = new Help().boxWrap(description, (process.stdout.columns || Infinity) - start.length);
    console.log(start + wrapped.replaceAll('\n', `\n${' '.repeat(start.length)}`));
  }
}

export default function listTeams(
  _: string[],
  { rules = DEFAULT_RULES, json }: OptionsOf<typeof TEAMS>,
): void {
  if (json) printJson(list);
  else printTable(rules);
}
