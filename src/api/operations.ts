// Every operation's options. The flags, the help, the types and checks of the libraries, and the table in
// docs/commands.md all come from here.
import * as z from 'zod/mini';
import { MAX_SEED } from '../game/chance.ts';
import { SCENARIO_NAMES } from '../game/curriculum.ts';
import { DEFAULT_POINTS, DEFAULT_RULES, MAX_POINTS, RULES } from '../game/options.ts';
import type { Position } from '../game/position.ts';
import type { Scenario } from '../game/scenario.ts';
import { SIDES } from '../game/team.ts';
import type { Tick } from '../game/tick.ts';
import { DEFAULT_LIMITS, LIMIT_RANGES, type Limits } from '../judge/limits.ts';
import { DEFAULT_GAMES_PER_OPPONENT } from '../marks/rubric.ts';
import { DEFAULT_TUNING_GAMES } from '../tune/budget.ts';
import { type Front, type Operation, type OptionField, schemaOf } from './schema.ts';
import {
  callback,
  choice,
  evenInteger,
  eventFile,
  ids,
  integer,
  oneOrMore,
  opaque,
  optional,
  paramValues,
  share,
  text,
  toggle,
  valuesByTeam,
} from './values.ts';

export const DEFAULT_COMPARISON_GAMES = 200;
export const MOST_GAMES_UNTIL_DECIDED = 20_000;
export const DEFAULT_MARGIN = 0.03;
export const DEFAULT_GAMES_PER_PAIRING = 10;
/** Always the same where possible, because the browser keeps the editor's text by address. */
export const USUAL_PORT = 7933;

const on = <Field extends OptionField, On extends Front>(fronts: readonly On[], field: Field) => ({
  ...field,
  fronts,
});

const rules = { ...optional(choice(RULES), 'the rule set'), default: DEFAULT_RULES };
const settings = {
  rules,
  kickerFollows: toggle('under tcl, a kicker follows into the square that the ball left'),
  seed: {
    ...optional(integer(0, MAX_SEED), 'the seed of all chance'),
    otherwise: 'drawn and reported',
    flag: '-s, --seed',
  },
  points: {
    ...optional(integer(1, MAX_POINTS), 'the points needed to win'),
    default: DEFAULT_POINTS,
    flag: '-p, --points',
  },
};
const scenario = optional(
  {
    ...opaque<Scenario | string>('a name, a path or a scenario', 'string', 'object'),
    placeholder: 'name or file',
  },
  `how each point starts: ${SCENARIO_NAMES.join(', ')}, or a JSON file`,
);
const params = {
  ...optional(valuesByTeam, "values for the teams' parameters; a flag that names no team is for the first"),
  flag: '--set',
};

const limit = (name: keyof Limits, help: string) => ({
  ...optional(integer(...LIMIT_RANGES[name]), help),
  default: DEFAULT_LIMITS[name],
});
const eachLimit = {
  turnMs: limit('turnMs', 'the time that a team may take for one turn or hook'),
  loadMs: limit('loadMs', 'the time that a team may take to load and be created'),
  averageMs: limit('averageMs', 'the time that a team may take for a turn on average'),
  memoryMb: limit('memoryMb', 'the memory that a team may hold'),
};
const limits = {
  ...optional({ schema: schemaOf(eachLimit), expects: 'limits by name' }, 'what a team may use'),
  parts: eachLimit,
};
const trust = toggle(
  'vouch for the teams, so that they may run without isolation; in a tournament, a grading or a worker every limit still holds',
);
/** Where it runs teams in this process. Python's is not the one that a debugger would be in. */
const trustHere = { ...on(['cli', 'node'], trust), excludes: 'queue' };

const json = on(['cli'], toggle('print the result as JSON'));
const signal = on(
  ['node'],
  optional({ schema: z.instanceof(AbortSignal), expects: 'an AbortSignal' }, 'stops the call'),
);
const onError = on(['python'], {
  ...optional(choice(['raise', 'forfeit']), "what a class's exception does"),
  default: 'raise',
});
const display = {
  display: on(['cli'], {
    ...toggle('print the score and do not animate the game'),
    flag: '-d, --no-display',
  }),
  tick: on(
    ['cli'],
    optional(integer(0, Number.MAX_SAFE_INTEGER), 'open the game paused after so many ticks'),
  ),
  json,
};
const html = optional(text('file'), 'write it all as one web page');
const events = optional(eventFile, 'write the events to a .csv or .jsonl file');

const games = (help: string) => optional(evenInteger(1_000_000_000), help);
const jobs = {
  ...optional(integer(1, 1024), 'how many games to play at once'),
  otherwise: 'one for each core',
};
const queueUrl = { ...text('url', 'a URL, as a string'), variable: 'GRIDSOCCER_QUEUE', isSecret: true };
const run = {
  jobs,
  queue: optional(queueUrl, 'play on the workers of this Valkey or Redis server'),
  onProgress: on(
    ['node', 'python'],
    callback<[played: number, games: number]>('is given the games played, and the most to play'),
  ),
  signal,
  json,
};

const game = { ...settings, params, limits };
const series = {
  games: {
    ...games('how many games against each opponent, in pairs that share a seed and swap sides'),
    default: DEFAULT_COMPARISON_GAMES,
  },
  ...game,
  scenario,
  ...run,
  trust: trustHere,
  onError,
};
const classRun = {
  out: { ...text('folder'), help: 'where the journal, the entries and the reports are kept' },
  roster: optional(
    text('file'),
    'a class list or gradebook (CSV), to account for those who handed in nothing',
  ),
  names: {
    ...optional(choice(['show', 'hide']), "whether published files have students' names or aliases"),
    otherwise: 'aliases for a download, a zip or a roster',
  },
  disqualify: optional(ids, 'make an entry forfeit every game, from now on (may be repeated)'),
  clear: optional(ids, "lift an entry's disqualification or violation (may be repeated)"),
  ...game,
  ...run,
  trust,
};

export const TEAMS = {
  name: 'teams',
  summary: 'list the built-in teams, with their ratings',
  fields: { rules, json },
};

export const PLAY = {
  name: 'play',
  summary: 'play one game and watch it',
  roles: SIDES,
  fields: {
    save: on(['cli', 'node'], optional(text('file'), 'write the replay to a file')),
    saveNotes: on(['cli', 'node'], toggle("keep the teams' logs and drawings in that file")),
    notes: on(['python'], {
      ...toggle("keep the teams' logs and drawings in the result's replay"),
      default: true,
    }),
    ...game,
    scenario,
    // A replay cannot hold it, and Python's result is a replay.
    position: on(['node'], {
      ...optional(opaque<Position>('a position', 'object'), 'replaces the first kick-off'),
      excludes: 'save',
    }),
    onTick: on(['node', 'python'], callback<[tick: Tick]>('is given each tick, once the game is over')),
    ...display,
    trust: trustHere,
    signal,
    onError,
  },
};

export const REPLAY = {
  name: 'replay',
  summary: 'show a saved game, without its teams, or write it in another form',
  fields: { html, events, ...display },
};

export const CHECK = {
  name: 'check',
  summary: "try a team under the tournament's loader and limits; exits 1 if it would forfeit",
  roles: ['team'],
  fields: { ...game, signal, json },
};

export const COMPARE = {
  name: 'compare',
  summary: 'play many games, and say whether team A is better than team B',
  roles: ['a', 'b'],
  fields: {
    untilDecided: toggle(
      `stop as soon as a sequential test has an answer; the games are then a most, by default ${MOST_GAMES_UNTIL_DECIDED}`,
    ),
    margin: {
      ...optional(
        share('margin', 0.5),
        'for that test, the least distance from an even win rate that is worth finding',
      ),
      default: DEFAULT_MARGIN,
      needs: 'untilDecided',
    },
    ...series,
  },
};

export const ANALYZE = {
  name: 'analyze',
  summary: 'play the games of compare, and say what goes wrong for team A',
  roles: ['a', 'b'],
  fields: {
    html,
    events,
    page: on(['python'], { ...toggle('keep the web page in the result'), default: true }),
    ...series,
  },
};

export const TUNE = {
  name: 'tune',
  summary: "search a team's parameters for the values that win most; the same command resumes it",
  roles: ['team'],
  fields: {
    against: on(['cli', 'node'], {
      ...oneOrMore('teams'),
      help: 'the opponents; the flag has commas between them',
    }),
    only: optional(oneOrMore('names'), 'search only these parameters; the flag has commas between them'),
    start: on(
      ['node', 'python'],
      optional(paramValues, "the tuned team's part of params: the values to start from"),
    ),
    journal: {
      ...optional(text('file'), 'keep every game in this file, so that the run can be resumed'),
      otherwise: 'for the command, in the cache until the run ends',
    },
    games: { ...games('the most games to play, the final test included'), default: DEFAULT_TUNING_GAMES },
    ...game,
    ...run,
    trust: trustHere,
    onError,
  },
};

export const TOURNAMENT = {
  name: 'tournament',
  summary: 'play a round robin or Swiss rounds, and write the standings; the same command resumes it',
  fields: {
    format: {
      ...optional(choice(['round-robin', 'swiss']), 'who meets whom'),
      otherwise: 'as last time, or round-robin',
    },
    rounds: {
      ...optional(integer(1, 10_000), 'how many Swiss rounds'),
      otherwise: 'as last time, or by the number of entries: 14 for 300',
    },
    games: {
      ...games('how many games in each pairing, in pairs that share a seed and swap sides'),
      otherwise: `as last time, or ${DEFAULT_GAMES_PER_PAIRING}`,
    },
    allReplays: toggle("put every game's replay on the site, at about 3 kB a game"),
    ...classRun,
  },
};

export const GRADE = {
  name: 'grade',
  summary: 'mark each submission by its games against the same opponents; the same command resumes it',
  fields: {
    rubric: {
      ...optional(
        text('file'),
        'the opponents, games, marks and defaults; `gridsoccer new rubric.yml` writes an example',
      ),
      excludes: 'against',
    },
    against: optional(
      oneOrMore('teams'),
      'in place of a rubric: opponents, against whom the score is the mean win rate',
    ),
    gradescope: {
      ...optional(text('file'), "for one submission, also write Gradescope's results.json there"),
      excludes: 'roster',
    },
    games: { ...games(series.games.help), otherwise: `the rubric's, or ${DEFAULT_GAMES_PER_OPPONENT}` },
    ...classRun,
  },
};

export const WORKER = {
  name: 'worker',
  summary: "play other machines' games from a queue, until it is stopped",
  fields: {
    queue: { ...queueUrl, help: 'the Valkey or Redis server to take games from' },
    jobs,
    trust,
    onNotice: on(['node'], callback<[text: string]>('is told which runs it joins, leaves and refuses')),
    signal,
  },
};

export const STUDIO = {
  name: 'studio',
  summary: 'write, watch and debug a team in the browser',
  roles: SIDES,
  fields: {
    port: {
      ...optional(integer(0, 65_535), 'the port on loopback, or 0 for any'),
      otherwise: `the first free from ${USUAL_PORT}`,
    },
    out: optional(text('folder'), 'write the studio as a static site, in place of serving it'),
    ...game,
  },
};

export const OPERATIONS: readonly Operation[] = [
  TEAMS,
  PLAY,
  REPLAY,
  CHECK,
  COMPARE,
  ANALYZE,
  TUNE,
  TOURNAMENT,
  GRADE,
  WORKER,
  STUDIO,
];

/** What Node checks of the options of `gridsoccer.learn`. */
export const ENVIRONMENT = {
  name: 'an environment',
  summary: 'serve games to a learner',
  fields: {
    ...settings,
    scenario,
    limits,
    shaping: {
      schema: z.number(),
      expects: 'a number',
      help: 'the reward for moving the ball the length of the field',
    },
  },
};
