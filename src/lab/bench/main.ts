// The benchmark. docs/speed.md gives its method.
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { analyze } from './analyze.ts';
import { swiss } from './large-class.ts';
import { learning, peers } from './learning.ts';
import type { Measurement } from './measure.ts';
import { pipes } from './pipe.ts';
import { queue } from './queue.ts';
import { c, engine, memory, programs, teams, tournament } from './sections.ts';

const SECTIONS = {
  engine,
  teams,
  memory,
  c,
  pipes,
  programs,
  tournament,
  swiss,
  analyze,
  learning,
  peers,
  queue,
};
const ORDER = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];

function row({ what, value, unit = '×', target, from }: Measurement): string {
  const [met, wanted] =
    'least' in target
      ? [value >= target.least, `${target.least}${unit} or more`]
      : [value <= target.most, `${target.most}${unit} or less`];
  return `| ${what} | ${Number(value.toPrecision(3))}${unit}${met ? '' : ' (missed)'} | ${wanted} | ${from} |`;
}

const command = new Command('npm run bench --')
  .argument('[original]', 'the program of ASCII Soccer 2.0, built with kickers on both sides')
  .option('--games <n>', 'of the base, which should take 15 s or more', Number, 60_000)
  .addOption(new Option('--only <sections...>', 'what to measure').choices(ORDER).default(ORDER))
  .parse();
const { only: chosen, games } = command.opts<{ only: string[]; games: number }>();
// npm runs scripts in the project's folder, and says where it was called from.
const original = command.args[0] && resolve(process.env.INIT_CWD ?? '.', command.args[0]);

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
console.log('| Measure | Result | Target | From |\n| --- | --- | --- | --- |');
for (const name of ORDER.filter((section) => chosen.includes(section))) {
  try {
    for await (const measurement of SECTIONS[name]({ original, games })) console.log(row(measurement));
  } catch (error) {
    console.error(`The ${name} section could not be measured: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
if (!original && chosen.includes('engine'))
  console.log('\nGive the path of the original program to measure against it too.');
