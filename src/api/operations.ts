// Every operation's options. The flags, the help, the types and checks of the libraries, and the table in
// docs/commands.md all come from here.
import * as z from 'zod/mini';
import { MAX_SEED } from '../game/chance.ts';
import { SCENARIO_NAMES } from '../game/curriculum.ts';
import { DEFAULT_POINTS, DEFAULT_RULES, MAX_POINTS, RULES } from '../game/options.ts';
import type { Position } from '../game/position.ts';
import { SIDES } from '../game/team.ts';
import type { Tick } from '../game/tick.ts';
import { DEFAULT_LIMITS, LIMIT_RANGES, type Limits } from '../judge/limits.ts';
import { DEFAULT_GAMES_PER_OPPONENT } from '../marks/rubric.ts';
import { DEFAULT_TUNING_GAMES } from '../tune/budget.ts';
import { option, schemaOf } from './schema.ts';
import * as kinds from './values.ts';

const { toggle, file, choice, integer, oneOrMore, opaque } = kinds;

export const DEFAULT_COMPARISON_GAMES = 200;
export const MOST_GAMES_UNTIL_DECIDED = 20_000;
export const DEFAULT_MARGIN = 0.03;
export const DEFAULT_GAMES_PER_PAIRING = 10;
/** Always the same where possible, because the browser keeps the editor's text by address. */
export const USUAL_PORT = 7933;
export const LEAGUE_PORT = 7970;
export const LEAGUE_HOST = '127.0.0.1';

const CLI = { fronts: ['cli'] } as const;
const NODE = { fronts: ['node'] } as const;
const PYTHON = { fronts: ['python'] } as const;
const CLI_AND_NODE = { fronts: ['cli', 'node'] } as const;
const LIBRARIES = { fronts: ['node', 'python'] } as const;

const rules = option(choice(RULES), 'the rule set', { default: DEFAULT_RULES });
const settings = {
  rules,
  kickerFollows: option(toggle, 'under tcl, a kicker follows into the square that the ball left'),
  seed: option(integer(0, MAX_SEED), 'the seed of all chance', {
    otherwise: 'drawn and reported',
    flag: '-s, --seed',
  }),
  points: option(integer(1, MAX_POINTS), 'the points needed to win', {
    default: DEFAULT_POINTS,
    flag: '-p, --points',
  }),
};
const scenario = option(kinds.scenario, `how points start: ${SCENARIO_NAMES.join(', ')}, or a JSON file`);
const params = option(kinds.valuesByTeam, "values for the teams' parameters (the flag may be repeated)", {
  flag: '--set',
});

const limit = (name: keyof Limits, help: string) =>
  option(integer(...LIMIT_RANGES[name]), help, { default: DEFAULT_LIMITS[name] });
const parts = {
  turnMs: limit('turnMs', 'the time that a team may take for one turn or hook'),
  loadMs: limit('loadMs', 'the time that a team may take to load and be created'),
  averageMs: limit('averageMs', 'the time that a team may take for a turn on average'),
  memoryMb: limit('memoryMb', 'the memory that a team may hold'),
};
const limits = option({ schema: schemaOf(parts), expects: 'limits by name', parts }, 'what a team may use');
const trust = option(
  toggle,
  'vouch for the teams, so that they may run without isolation; in a tournament, a grading or a worker every limit still holds',
);
/** Where it runs teams in this process. Python's is not the one that a debugger would be in. */
const trustHere = { ...trust, ...CLI_AND_NODE, excludes: 'queue' };

const json = option(toggle, 'print the result as JSON', CLI);
const signal = option({ schema: z.instanceof(AbortSignal), expects: 'a signal' }, 'stops the call', NODE);
const onError = option(choice(['raise', 'forfeit']), "what a class's exception does", {
  ...PYTHON,
  default: 'raise',
});
const display = {
  display: option(toggle, 'print the score and do not animate it', { ...CLI, flag: '-d, --no-display' }),
  tick: option(integer(0, Number.MAX_SAFE_INTEGER), 'open the game paused after so many ticks', CLI),
  json,
};
const html = option(file, 'write the game or the analysis as one web page');
const events = option(kinds.eventFile, 'write the events to a .csv or .jsonl file');

const games = kinds.evenInteger(1_000_000_000);
const IN_PAIRS = 'how many games each two teams play, in pairs that share a seed and swap sides';
const jobs = option(integer(1, 1024), 'how many games to play at once', { otherwise: 'one for each core' });
const queueUrl = { ...kinds.text('url', 'a URL, as a string'), variable: 'GRIDSOCCER_QUEUE', isSecret: true };
const progress = kinds.callback<[played: number, games: number]>();
const run = {
  jobs,
  queue: option(queueUrl, 'play on the workers of this Valkey or Redis server'),
  onProgress: option(progress, 'is given the games played, and the most to play', LIBRARIES),
  signal,
  json,
};

const game = { ...settings, params, limits };
const series = {
  games: option(games, IN_PAIRS, { default: DEFAULT_COMPARISON_GAMES }),
  ...game,
  scenario,
  ...run,
  trust: trustHere,
  onError,
};
const classRun = {
  out: { ...kinds.text('folder'), help: 'where the journal, the entries and the reports are kept' },
  roster: option(file, 'a class list or gradebook (CSV), to account for those who handed in nothing', {
    otherwise: 'as last time',
  }),
  decisions: option(file, 'your decisions on held entries, marks, excusals and extensions', {
    otherwise: 'as last time, or decisions.yml in the results folder',
  }),
  names: option(choice(['show', 'hide']), "whether published files have students' names or aliases", {
    otherwise: 'as last time, or aliases for a download, a zip or a roster',
  }),
  disqualify: option(kinds.ids, 'make an entry forfeit every game, from now on (may be repeated)'),
  clear: option(kinds.ids, "lift an entry's disqualification or violation (may be repeated)"),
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
    save: option(file, 'write the replay to a file', CLI_AND_NODE),
    saveNotes: option(toggle, "keep the teams' logs and drawings in the saved replay", CLI_AND_NODE),
    notes: option(toggle, "keep the teams' logs and drawings in the result", { ...PYTHON, default: true }),
    ...game,
    scenario,
    // A replay cannot hold it, and Python's result is a replay.
    position: option(opaque<Position>('a position', 'object'), 'replaces the first kick-off', {
      ...NODE,
      excludes: 'save',
    }),
    onTick: option(kinds.callback<[tick: Tick]>(), 'is given each tick, once the game is over', LIBRARIES),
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
    untilDecided: option(
      toggle,
      `stop as soon as a sequential test has an answer, or at the number of games, which is then ${MOST_GAMES_UNTIL_DECIDED} by default`,
    ),
    margin: option(
      kinds.share('margin', 0.5),
      'the least gap from an even win rate that the sequential test should find',
      { default: DEFAULT_MARGIN, needs: 'untilDecided' },
    ),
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
    page: option(toggle, 'keep the web page in the result', { ...PYTHON, default: true }),
    ...series,
  },
};

export const TUNE = {
  name: 'tune',
  summary: "search a team's parameters for the values that win most; the same command resumes it",
  roles: ['team'],
  fields: {
    against: { ...oneOrMore('teams'), ...CLI_AND_NODE, help: 'the opponents; the flag has commas between' },
    only: option(oneOrMore('names'), 'search only these parameters; the flag has commas between'),
    start: option(kinds.paramValues, "the tuned team's part of params: the values to start from", LIBRARIES),
    journal: option(file, 'keep every game in this file, so that the run can be resumed', {
      otherwise: 'for the command, in the cache until the run ends',
    }),
    games: option(games, 'the most games to play, the test included', { default: DEFAULT_TUNING_GAMES }),
    ...game,
    ...run,
    trust: trustHere,
    onError,
  },
};

export const EXPLOIT_DEFAULTS = { imitationSteps: 1_000_000, steps: 3_000_000, games: 60, seed: 1 };
const steps = integer(1, 10_000_000_000);

export const EXPLOIT = {
  name: 'exploit',
  summary:
    'copy a team, train a network against the copy, and play it against the real one; the same command resumes it',
  fields: {
    out: { ...kinds.text('folder'), help: 'where the checkpoint and the trained team are kept' },
    imitationSteps: option(steps, "how many of the team's turns to copy", {
      default: EXPLOIT_DEFAULTS.imitationSteps,
    }),
    steps: option(steps, 'how many turns to train for against the copy', { default: EXPLOIT_DEFAULTS.steps }),
    games: option(games, IN_PAIRS, { default: EXPLOIT_DEFAULTS.games }),
    ...settings,
    // A drawn seed could not be repeated by the same command.
    seed: { ...settings.seed, default: EXPLOIT_DEFAULTS.seed },
    limits,
    jobs,
    onProgress: run.onProgress,
    signal,
    json,
  },
};

export const TOURNAMENT = {
  name: 'tournament',
  summary: 'play a round robin or Swiss rounds, and write the standings; the same command resumes it',
  fields: {
    format: option(choice(['round-robin', 'swiss']), 'who meets whom', {
      otherwise: 'as last time, or round-robin',
    }),
    rounds: option(integer(1, 10_000), 'how many Swiss rounds', {
      otherwise: 'as last time, or by the number of entries: 14 for 300',
    }),
    games: option(games, IN_PAIRS, { otherwise: `as last time, or ${DEFAULT_GAMES_PER_PAIRING}` }),
    allReplays: option(toggle, "put every game's replay on the site, at about 3 kB a game"),
    ...classRun,
  },
};

export const GRADE = {
  name: 'grade',
  summary: 'mark each submission by its games against the same opponents; the same command resumes it',
  fields: {
    rubric: option(file, 'the opponents, marks and defaults; `gridsoccer new rubric.yml` writes an example', {
      excludes: 'against',
      otherwise: 'as last time',
    }),
    against: option(oneOrMore('teams'), 'in place of a rubric: opponents; the score is the mean win rate'),
    gradescope: option(file, "for one submission, write Gradescope's results.json", { excludes: 'roster' }),
    games: option(games, IN_PAIRS, { otherwise: `the rubric's, or ${DEFAULT_GAMES_PER_OPPONENT}` }),
    ...classRun,
  },
};

export const LEAGUE = {
  name: 'league',
  summary: 'serve a live ladder to which students upload, until it is stopped; the same command resumes it',
  fields: {
    roster: option(file, 'the class list; those with the same Group share a team', {
      otherwise: 'as last time',
    }),
    port: option(integer(0, 65_535), 'the port, or 0 for any', {
      otherwise: `as last time, or ${LEAGUE_PORT}`,
    }),
    host: option(kinds.text('address', 'an address'), 'the address to listen on', { default: LEAGUE_HOST }),
    url: option(
      kinds.text('url', 'a URL, as a string'),
      'the address that students use, with which links start',
      {
        otherwise: 'as last time, or where it listens',
      },
    ),
    ...settings,
    limits,
    jobs,
    queue: run.queue,
    signal,
    json,
  },
};

export const SUBMIT = {
  name: 'submit',
  summary: 'upload a team to a league, and wait for its check; exits 1 if it is refused',
  fields: {
    to: {
      ...kinds.text('link', 'your link, as a string'),
      variable: 'GRIDSOCCER_LINK',
      isSecret: true,
      help: 'your secret link to the league',
    },
    signal,
    json,
  },
};

export const PLAYOFF_DEFAULTS = { top: 8, games: 2, title: 'The final' };
const asInFolder = { default: undefined, otherwise: 'as in the folder' };
const keptLimits = Object.fromEntries(
  Object.entries(parts).map(([name, part]) => [name, { ...part, ...asInFolder }]),
);

export const PLAYOFF = {
  name: 'playoff',
  summary: "play a knockout among a league's or a tournament's leaders, and write a page that reveals it",
  fields: {
    out: { ...kinds.text('folder'), help: 'where the page is written' },
    top: option(integer(2, 64), 'how many of the leaders play', {
      otherwise: `up to ${PLAYOFF_DEFAULTS.top}`,
    }),
    without: option(kinds.ids, 'leave out a team, by its id in the standings (may be repeated)'),
    games: option(games, IN_PAIRS, { default: PLAYOFF_DEFAULTS.games }),
    title: option(kinds.text('text', 'text'), "the page's heading", { default: PLAYOFF_DEFAULTS.title }),
    rules: { ...rules, ...asInFolder },
    kickerFollows: { ...settings.kickerFollows, ...asInFolder },
    seed: settings.seed,
    points: { ...settings.points, ...asInFolder },
    limits: { ...limits, parts: keptLimits },
    ...run,
    trust,
  },
};

export const WORKER = {
  name: 'worker',
  summary: "play other machines' games from a queue, until it is stopped",
  fields: {
    queue: { ...queueUrl, help: 'the Valkey or Redis server to take games from' },
    jobs,
    trust,
    onNotice: option(kinds.callback<[text: string]>(), 'hears which runs it joins, leaves and refuses', NODE),
    signal,
  },
};

export const STUDIO = {
  name: 'studio',
  summary: 'write, watch and debug a team in the browser',
  roles: SIDES,
  fields: {
    port: option(integer(0, 65_535), 'the port on loopback, or 0 for any', {
      otherwise: `the first free from ${USUAL_PORT}`,
    }),
    out: option(kinds.text('folder'), 'write the studio as a static site, in place of serving it'),
    ...game,
  },
};

/** What Node checks of the options of `gridsoccer.learn`. */
export const ENVIRONMENT = {
  name: 'an environment',
  summary: 'serve games to a learner',
  fields: {
    ...settings,
    scenario,
    limits,
    shaping: { schema: z.number(), expects: 'a number', help: 'a reward for ground' },
  },
};
