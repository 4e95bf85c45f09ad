import { Command, Help } from 'commander';
import { teams } from '../../teams/index.ts';
import { addExamples } from '../options.ts';
import { printJson } from '../output.ts';

const list = Object.entries(teams).map(([id, { name, description }]) => ({ id, name, description }));

const widest = (key: 'id' | 'name') => Math.max(...list.map((team) => team[key].length));

/** On a terminal a description wraps within its column. In a pipe each team keeps to one line. */
function printTable(): void {
  for (const { id, name, description } of list) {
    const start = `${id.padEnd(widest('id'))}  ${name.padEnd(widest('name'))}  `;
    const wrapped = new Help().boxWrap(description, (process.stdout.columns || Infinity) - start.length);
    console.log(start + wrapped.replaceAll('\n', `\n${' '.repeat(start.length)}`));
  }
}

export const teamsCommand = new Command('teams')
  .description('list the built-in teams')
  .option('--json', 'print the list as JSON')
  .action((flags: { json?: boolean }) => (flags.json ? printJson(list) : printTable()));

addExamples(teamsCommand, ['gridsoccer teams', 'gridsoccer teams --json']);
