// Each command's arguments and examples. Its flags are its operation's options.
import {
  ANALYZE,
  CHECK,
  COMPARE,
  GRADE,
  PLAY,
  REPLAY,
  STUDIO,
  TEAMS,
  TOURNAMENT,
  TUNE,
  WORKER,
} from '../api/operations.ts';
import { newCommand } from './commands/new.ts';
import { commandOf } from './options.ts';

export const COMMANDS = [
  commandOf(TEAMS, {
    examples: ['gridsoccer teams', 'gridsoccer teams --rules classic', 'gridsoccer teams --json'],
    load: () => import('./commands/teams.ts'),
  }),
  commandOf(PLAY, {
    arguments: {
      '[west]': 'the team that defends the west goal: a built-in name or a path (default: rollers)',
      '[east]': 'the team that defends the east goal (default: cows)',
    },
    examples: [
      'gridsoccer play',
      'gridsoccer play mine.ts cows',
      'gridsoccer play wall spaniels --rules classic --seed 7',
      'gridsoccer play mine.ts kickers --scenario keeper --set depth=12',
      'gridsoccer play kickers cows -d --points 1000 --save final.json',
    ],
    load: () => import('./commands/play.ts'),
  }),
  commandOf(REPLAY, {
    arguments: { '<file>': 'a replay written by play --save' },
    examples: [
      'gridsoccer replay final.json',
      'gridsoccer replay final.json --json',
      'gridsoccer replay final.json --html final.html',
      'gridsoccer replay final.json --events final.csv',
    ],
    load: () => import('./commands/replay.ts'),
  }),
  newCommand,
  commandOf(CHECK, {
    arguments: { '<team>': 'a built-in name or a path' },
    examples: ['gridsoccer check mine.ts', 'gridsoccer check my-team/ --rules classic --turn-ms 100'],
    load: () => import('./commands/check.ts'),
  }),
  commandOf(COMPARE, {
    arguments: {
      '<a>': 'the team to judge: a built-in name or a path',
      '<b>': 'the team to judge it against',
      '[more...]': 'more opponents, for a table of the results against each',
    },
    examples: [
      'gridsoccer compare mine.ts wall',
      'gridsoccer compare mine.ts kickers rollers cows',
      'gridsoccer compare mine.ts old.ts --until-decided',
      'gridsoccer compare cows rollers --rules classic --games 1000 --seed 1 --json',
    ],
    load: () => import('./commands/compare.ts'),
  }),
  commandOf(ANALYZE, {
    arguments: { '<a>': 'the team to analyze: a built-in name or a path', '<b>': 'its opponent' },
    examples: [
      'gridsoccer analyze mine.ts wall',
      'gridsoccer analyze mine.py cows --html analysis.html',
      'gridsoccer analyze kickers wall --games 20 --seed 1 --events events.csv --json',
    ],
    load: () => import('./commands/analyze.ts'),
  }),
  commandOf(TUNE, {
    arguments: { '<team>': 'a team that declares parameters' },
    examples: [
      'gridsoccer tune mine.ts --against wall',
      'gridsoccer tune mine.py --against rollers,cows --games 10000',
      'gridsoccer tune mine.ts --against wall --only depth --set width=3',
    ],
    load: () => import('./commands/tune.ts'),
  }),
  commandOf(TOURNAMENT, {
    arguments: {
      '<teams...>':
        "teams, class folders in which each team file or folder is an entry, and course systems' downloads",
    },
    examples: [
      'gridsoccer tournament submissions/ cows --out results/',
      'gridsoccer tournament submissions.zip cows --out results/ --roster gradebook.csv',
      'gridsoccer tournament submissions/ cows --out results/ --games 100',
      'gridsoccer tournament submissions/ --out league/ --format swiss',
      'gridsoccer tournament submissions/ cows --out results/ --disqualify copied.ts',
    ],
    load: () => import('./commands/tournament.ts'),
  }),
  commandOf(GRADE, {
    arguments: { '<submissions...>': "a course system's download, a class folder, or your own team" },
    examples: [
      'gridsoccer grade submissions.zip --rubric rubric.yml --out grades/',
      'gridsoccer grade submissions/ --against kickers,rollers,cows --seed 1 --out grades/',
      'gridsoccer grade mine.py --rubric rubric.yml --out marks/',
    ],
    load: () => import('./commands/grade.ts'),
  }),
  commandOf(WORKER, {
    examples: [
      'gridsoccer worker --queue redis://:PASSWORD@server',
      'GRIDSOCCER_QUEUE=rediss://:PASSWORD@server:6380 gridsoccer worker --jobs 4',
    ],
    load: () => import('./commands/worker.ts'),
  }),
  commandOf(STUDIO, {
    arguments: { '[team-or-replay...]': 'teams to play, west first, and replays (.json or .html) to show' },
    examples: [
      'gridsoccer studio',
      'gridsoccer studio mine.ts',
      'gridsoccer studio mine.ts rollers --rules classic --seed 7',
      'gridsoccer studio final.json',
      'gridsoccer studio --out course-site/soccer',
    ],
    load: () => import('./commands/studio.ts'),
  }),
];
