// The benchmark. docs/speed.md gives its method.
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { analyze } from './analyze.ts';
import { hangs, raises } from './faulty-teams.ts';
import { swiss } from './large-class.ts';
import { leagueGames, millionGames } from './league-games.ts';
import { leagueServer } from './league-server.ts';
import { learning, learningMemory, peers, tracked } from './learning.ts';
import type { Measurement } from './measure.ts';
import { pipes } from './pipe.ts';
import { queue } from './queue.ts';
import { c, engine, isolation, longTournament, memory, programs, teams, tournament } from './sections.ts';
import { fullGrading, heavyScript, numpy, pythonTutorial, tutorial } from './written-teams.ts';

const EVERYDAY = {
  tutorial,
  'python-tutorial': pythonTutorial,
  numpy,
  'heavy-script': heavyScript,
  raises,
  tracked,
  'learning-memory': learningMemory,
  isolation,
  tournament,
};
const SECTIONS = {
  ...EVERYDAY,
  hangs,
  engine,
  teams,
  memory,
  c,
  pipes,
  programs,
  'long-tournament': longTournament,
  swiss,
  'league-server': leagueServer,
  'league-games': leagueGames,
  'million-games': millionGames,
  analyze,
  learning,
  peers,
  queue,
  'full-grading': fullGrading,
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
  .option('--release <folder>', 'a built checkout of the release, for the rows that are against it')
  .addOption(
    new Option('--only <sections...>', 'what to measure; everyday is all from tutorial to tournament')
      .choices(['everyday', ...ORDER])
      .default(
        ORDER.filter((name) => name !== 'full-grading'),
        'all but full-grading',
      ),
  )
  .parse();
const options = command.opts<{ only: string[]; games: number; release?: string }>();
const chosen = options.only.flatMap((name) => (name === 'everyday' ? Object.keys(EVERYDAY) : name));
// npm runs scripts in the project's folder, and says where it was called from.
const [original, release] = [command.args[0], options.release].map(
  (path) => path && resolve(process.env.INIT_CWD ?? '.', path),
);
const plan = { original, release, games: options.games };

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
console.log('| Measure | Result | Target | From |\n| --- | --- | --- | --- |');
for (const name of ORDER.filter((section) => chosen.includes(section))) {
  try {
    for await (const measurement of SECTIONS[name](plan)) console.log(row(measurement));
  } catch (error) {
    console.error(`The ${name} section could not be measured: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
if (!original && chosen.includes('engine'))
  console.log('\nGive the path of the original program to measure against it too.');
