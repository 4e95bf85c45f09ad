// Each command's arguments, and examples of what follows its name. Its flags are its operation's options.
import * as operations from '../api/operations.ts';
import { newCommand } from './commands/new.ts';
import { commandOf } from './options.ts';

export const COMMANDS = [
  commandOf(operations.TEAMS, {
    examples: ['', '--rules classic', '--json'],
    load: () => import('./commands/teams.ts'),
  }),
  commandOf(operations.PLAY, {
    arguments: {
      '[west]': 'the team that defends the west goal: a built-in name or a path (default: rollers)',
      '[east]': 'the team that defends the east goal (default: cows)',
    },
    examples: [
      '',
      'mine.ts cows',
      'wall spaniels --rules classic --seed 7',
      'mine.ts kickers --scenario keeper --set depth=12',
      'kickers cows -d --points 1000 --save final.json',
    ],
    load: () => import('./commands/play.ts'),
  }),
  commandOf(operations.REPLAY, {
    arguments: { '<file>': 'a replay written by play --save' },
    examples: [
      'final.json',
      'final.json --json',
      'final.json --html final.html',
      'final.json --events final.csv',
    ],
    load: () => import('./commands/replay.ts'),
  }),
  newCommand,
  commandOf(operations.CHECK, {
    arguments: { '<team>': 'a built-in name or a path' },
    examples: ['mine.ts', 'my-team/ --rules classic --turn-ms 100'],
    load: () => import('./commands/check.ts'),
  }),
  commandOf(operations.COMPARE, {
    arguments: {
      '<a>': 'the team to judge: a built-in name or a path',
      '<b>': 'the team to judge it against',
      '[more...]': 'more opponents, for a table of the results against each',
    },
    examples: [
      'mine.ts wall',
      'mine.ts kickers rollers cows',
      'mine.ts old.ts --until-decided',
      'cows rollers --rules classic --games 1000 --seed 1 --json',
    ],
    load: () => import('./commands/compare.ts'),
  }),
  commandOf(operations.ANALYZE, {
    arguments: { '<a>': 'the team to analyze: a built-in name or a path', '<b>': 'its opponent' },
    examples: [
      'mine.ts wall',
      'mine.py cows --html analysis.html',
      'kickers wall --games 20 --seed 1 --events events.csv --json',
    ],
    load: () => import('./commands/analyze.ts'),
  }),
  commandOf(operations.TUNE, {
    arguments: { '<team>': 'a team that declares parameters' },
    examples: [
      'mine.ts --against wall',
      'mine.py --against rollers,cows --games 10000',
      'mine.ts --against wall --only depth --set width=3',
    ],
    load: () => import('./commands/tune.ts'),
  }),
  commandOf(operations.EXPLOIT, {
    arguments: { '<team>': 'a built-in name or a path' },
    examples: ['masters --out exploiter', 'mine.py --out exploiter --steps 10000000'],
    load: () => import('./commands/exploit.ts'),
  }),
  commandOf(operations.TOURNAMENT, {
    arguments: {
      '<teams...>':
        "teams, class folders in which each team file or folder is an entry, and course systems' downloads",
    },
    examples: [
      'submissions/ cows --out results/',
      'submissions.zip cows --out results/ --roster gradebook.csv',
      'submissions/ cows --out results/ --games 100',
      'submissions/ --out league/ --format swiss',
      'submissions/ cows --out results/ --disqualify copied.ts',
    ],
    load: () => import('./commands/tournament.ts'),
  }),
  commandOf(operations.GRADE, {
    arguments: { '<submissions...>': "a course system's download, a class folder, or your own team" },
    examples: [
      'submissions.zip --rubric rubric.yml --out grades/',
      'submissions/ --against kickers,rollers,cows --seed 1 --out grades/',
      'mine.py --rubric rubric.yml --out marks/',
    ],
    load: () => import('./commands/grade.ts'),
  }),
  commandOf(operations.LEAGUE, {
    arguments: { '<folder>': 'where the league is kept; it is made if need be' },
    examples: [
      'term/ --roster class.csv',
      'term/ --url https://example.edu/soccer/',
      'term/ --queue redis://:PASSWORD@server',
    ],
    load: () => import('./commands/league.ts'),
  }),
  commandOf(operations.SUBMIT, {
    arguments: { '<team>': "a team's file, folder or archive" },
    examples: ['mine.py --to LINK', 'my-team/ --to LINK'],
    load: () => import('./commands/submit.ts'),
  }),
  commandOf(operations.PLAYOFF, {
    arguments: { '<folder>': "a league's folder, or a tournament's results" },
    examples: ['term/ --top 8 --out final/', 'results/ --top 6 --without cows --games 4 --out final/'],
    load: () => import('./commands/playoff.ts'),
  }),
  commandOf(operations.WORKER, {
    examples: ['--queue redis://:PASSWORD@server', '--queue rediss://:PASSWORD@server:6380 --jobs 4'],
    load: () => import('./commands/worker.ts'),
  }),
  commandOf(operations.STUDIO, {
    arguments: { '[team-or-replay...]': 'teams to play, west first, and replays (.json or .html) to show' },
    examples: [
      '',
      'mine.ts',
      'mine.ts rollers --rules classic --seed 7',
      'final.json',
      '--out course-site/soccer',
    ],
    load: () => import('./commands/studio.ts'),
  }),
];
