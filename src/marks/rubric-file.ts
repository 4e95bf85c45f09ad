// Reads a rubric. docs/grading.md describes the format.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import * as z from 'zod/mini';
import { UsageError } from '../common/errors.ts';
import { suggestion } from '../common/suggest.ts';
import { MAX_SEED } from '../game/chance.ts';
import { MAX_POINTS, RULES } from '../game/options.ts';
import { printable } from '../game/text.ts';
import { LIMIT_RANGES } from '../judge/limits.ts';
import { BUILT_IN_IDS, isBuiltIn } from '../pack/built-in.ts';
import { isFile } from '../pack/folders.ts';
import { idOfTyped, spellTeam } from '../pack/team-argument.ts';
import { type Criterion, DEFAULT_TITLE, type Rubric, type Threshold } from './rubric.ts';
import { type KeyPath, settings, YamlFile } from './yaml-file.ts';

const MAX_RUBRIC_BYTES = 100_000;
const MAX_GAMES_PER_OPPONENT = 1_000_000;
const MAX_MARKS = 1_000_000;
/** Canvas's import passes over a column whose title holds one of these. */
const RESERVED_IN_CANVAS = /(Current|Final) (Score|Points|Grade)|Override (Score|Grade)/;
/** In version 1 these mean the built-in team whatever is on disk. Other ids give way to a file beside the rubric. */
const FIRST_IDS = [
  'random',
  'brutes',
  'diagonal',
  'kickers',
  'wall',
  'spaniels',
  'rollers',
  'cows',
  'champion',
];

const isMarks = (value: unknown): value is number =>
  typeof value === 'number' && value >= 0 && value <= MAX_MARKS;
const isLines = (value: unknown) => z.core.util.isPlainObject(value) && Object.keys(value).length > 0;

const wholeNumber = (least: number, most: number) =>
  z.custom<number>(
    (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
    `a whole number from ${least} to ${most}`,
  );
const games = z.optional(
  wholeNumber(2, MAX_GAMES_PER_OPPONENT).check(z.multipleOf(2, 'even, because games are played in pairs')),
);
const flag = z.optional(z.boolean('true or false'));
const text = z.pipe(
  z.transform((value) => (typeof value === 'object' ? '' : printable(String(value ?? '')).trim())),
  z.string().check(z.minLength(1, 'some text')),
);

const SETTINGS = 'settings such as "games: 100". `gridsoccer new rubric.yml` writes an example';
const OPPONENTS = 'a list, with "- team: wall" or the like for each';
const versionSchema = z.object({ version: z.optional(z.literal(1, '1 for this gridsoccer')) }, SETTINGS);

const opponentSchema = settings('a team and its marks, as in "- team: wall"', {
  team: text,
  marks: z.custom<number | Record<string, unknown>>(
    (value) => isMarks(value) || isLines(value),
    'a number, or indented lines such as 50%: 10',
  ),
  games,
});

const limitsShape = Object.entries(LIMIT_RANGES).map(
  ([name, range]) => [name, z.optional(wholeNumber(...range))] as const,
);

const rubricSchema = settings(SETTINGS, {
  ...versionSchema.shape,
  title: z.optional(text),
  opponents: z.array(opponentSchema, OPPONENTS).check(z.minLength(1, OPPONENTS)),
  games,
  mostGames: games,
  allowBuiltIn: flag,
  seed: z.optional(wholeNumber(0, MAX_SEED)),
  rules: z.optional(z.enum(RULES, RULES.join(' or '))),
  kickerFollows: flag,
  points: z.optional(wholeNumber(1, MAX_POINTS)),
  limits: z.optional(settings('indented lines such as turnMs: 1000', Object.fromEntries(limitsShape))),
});

function thresholdsIn(lines: Record<string, unknown>, file: YamlFile, at: KeyPath): Threshold[] {
  const mistake = (key: string, problem: string) => file.mistake([...at, key], printable(problem));
  const thresholds = Object.entries(lines).map(([key, marks]) => {
    const percent = /^\d+(\.\d+)? ?%$/.test(key) ? Number.parseFloat(key) : Number.NaN;
    if (!(percent <= 100))
      throw mistake(key, `a threshold is a win rate from 0% to 100%, with its % sign, not ${key}`);
    if (!isMarks(marks))
      throw file.wrongValue([...at, key], `${key} must be followed by a number of marks, such as 10 or 2.5`);
    // Dividing by 100 could land just above the win rate that a team has exactly.
    return { key, winRate: Number(`${percent}e-2`), marks };
  });
  thresholds.sort((a, b) => a.winRate - b.winRate);
  for (const [index, { key, winRate, marks }] of thresholds.slice(1).entries()) {
    const lower = thresholds[index];
    if (winRate === lower.winRate) throw mistake(key, `${key} is there twice`);
    if (marks <= lower.marks)
      throw mistake(
        key,
        `${key} must earn more than ${lower.key} does. Marks do not add up: give the whole mark for each.`,
      );
  }
  return thresholds.map(({ winRate, marks }) => ({ winRate, marks }));
}

/** The team as it would be typed in the working folder. A path is taken from the rubric's folder, so that the rubric works from anywhere. */
function sourceOf(team: string, folder: string): string | undefined {
  const path = resolve(folder, team);
  if (existsSync(path) && !FIRST_IDS.includes(team)) return path;
  const id = idOfTyped(team);
  return isBuiltIn(id) ? spellTeam({ kind: 'built-in', id }) : undefined;
}

function criteriaIn(
  opponents: z.infer<typeof opponentSchema>[],
  file: YamlFile,
  folder: string,
): Criterion[] {
  const sources = opponents.map(({ team }) => sourceOf(team, folder));
  return opponents.map(({ team, marks, games }, index) => {
    const source = sources[index];
    const at = ['opponents', index, 'team'];
    if (!source) {
      const hint = suggestion(idOfTyped(team), BUILT_IN_IDS) || ' `gridsoccer teams` lists those.';
      throw file.mistake(at, `${team} is no file or folder beside the rubric, and no built-in team.${hint}`);
    }
    if (sources.indexOf(source) < index)
      throw file.mistake(at, `${team} is there twice. Put all its thresholds together.`);
    const thresholds = isMarks(marks) ? [] : thresholdsIn(marks, file, ['opponents', index, 'marks']);
    const outOf = thresholds.at(-1)?.marks ?? Number(marks);
    return { opponent: team, source, place: file.placeOf(at), games, outOf, thresholds };
  });
}

function readText(path: string): string {
  const refuse = (reason: string) => new UsageError(`cannot read the rubric ${printable(path)}: ${reason}`);
  if (!isFile(path)) throw refuse('there is no such file. `gridsoccer new rubric.yml` writes an example.');
  if (statSync(path).size > MAX_RUBRIC_BYTES) throw refuse(`it is larger than ${MAX_RUBRIC_BYTES / 1e3} kB`);
  const text = new TextDecoder().decode(readFileSync(path));
  if (/[\0\ufffd]/.test(text)) throw refuse('it is not text in UTF-8. Save it as UTF-8.');
  return text;
}

/** Throws a `UsageError` that names the line of a mistake. */
export function readRubric(path: string): Rubric {
  const file = new YamlFile(path, readText(path));
  function nameOf(keys: KeyPath): string {
    const key = keys.at(-1) ?? 'the rubric';
    if (typeof key !== 'number') return String(key);
    const team = (file.value as { opponents: { team?: unknown }[] }).opponents[key]?.team;
    return typeof team === 'string' ? printable(team) : 'this opponent';
  }
  file.parse(versionSchema, nameOf);
  const {
    version: _,
    opponents,
    title = DEFAULT_TITLE,
    limits = {},
    allowBuiltIn = false,
    ...rest
  } = file.parse(rubricSchema, nameOf);
  const [reserved] = RESERVED_IN_CANVAS.exec(title) ?? [];
  if (reserved)
    throw file.mistake(['title'], `Canvas does not import a column whose title holds "${reserved}"`);
  if (rest.kickerFollows && rest.rules === 'classic')
    throw file.mistake(['kickerFollows'], 'kickerFollows is an option of the tcl rules only');
  if (rest.mostGames && rest.mostGames < (rest.games ?? 0))
    throw file.mistake(['mostGames'], `mostGames must be at least games, which is ${rest.games}`);
  const criteria = criteriaIn(opponents, file, dirname(path));
  return { ...rest, title: title.normalize(), limits, allowBuiltIn, criteria };
}
