import { Command } from 'commander';
import { teams } from '../../teams/index.ts';
import { addExamples } from '../options.ts';
import { printJson } from '../output.ts';

export const teamsCommand = new Command('teams')
  .description('list the built-in teams')
  .option('--json', 'print the list as JSON')
  .action((flags: { json?: boolean }) => {
    const list = Object.entries(teams).map(([id, { name, description }]) => ({ id, name, description }));
    if (flags.json) return printJson(list);
    for (const { id, name, description } of list) console.log(`${id.padEnd(10)}${name}. ${description}`);
  });

addExamples(teamsCommand, ['gridsoccer teams', 'gridsoccer teams --json']);
