// Reads a rubric. docs/rubrics.md describes the format.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { suggestion } from '../common/suggest.ts';
import { deadlineIn } from '../files/deadline.ts';
import { parseYaml, readYamlText, type YamlField } from '../files/yaml.ts';
import { MAX_SEED } from '../game/chance.ts';
import { MAX_POINTS, RULES } from '../game/options.ts';
import { printable } from '../game/text.ts';
import { LIMIT_RANGES, type Limits } from '../judge/limits.ts';
import { BUILT_IN_IDS, isBuiltIn } from '../pack/built-in.ts';
import { isFile } from '../pack/folders.ts';
import { idOfTyped, spellBuiltIn, spellTeam } from '../pack/team-argument.ts';
import { type Criterion, DEFAULT_TITLE, outOfIn, type Rubric, type Threshold } from './rubric.ts';
import { latePolicyIn, shareIn } from './rubric-late.ts';

const VERSIONS = [1, 2] as const;
const MAX_RUBRIC_BYTES = 100_000;
const MAX_GAMES_PER_OPPONENT = 1_000_000;
const MAX_MARKS = 1_000_000;
const RUBRIC_KEYS = [
  ...['version', 'title', 'opponents', 'games', 'mostGames', 'allowBuiltIn'],
  ...['seed', 'rules', 'kickerFollows', 'points', 'limits'],
];
const KEYS_SINCE_2 = ['deadline', 'late', 'scaleTo', 'sequential'];
const OPPONENT_KEYS = ['team', 'marks', 'games'];
/** Canvas's import passes over a column whose title holds one of these. */
const RESERVED_IN_CANVAS = /(Current|Final) (Score|Points|Grade)|Override (Score|Grade)/;

/** In version 1 these mean the built-in team whatever is on disk. Other ids give way to a file beside the rubric. */
const FIRST_IDS = 'random brutes diagonal kickers wall spaniels rollers cows champion'.split(' ');

function gamesIn(field: YamlField | undefined): number | undefined {
  const games = field?.wholeNumber(2, MAX_GAMES_PER_OPPONENT);
  if (field && games && games % 2 === 1)
    throw field.mistake(`${field.name} must be even, because games are played in pairs, not ${games}`);
  return games;
}

const marksIn = (field: YamlField, wanted: string) =>
  field.number(wanted, (marks) => marks >= 0 && marks <= MAX_MARKS);

function thresholdsIn(marks: YamlField): Threshold[] {
  const fields = Object.values(marks.fields('lines such as 50%: 10')) as YamlField[];
  const thresholds = fields.map((field) => {
    const winRate = shareIn(field.name);
    if (winRate === undefined)
      throw field.mistake(`a threshold is a win rate from 0% to 100%, with its % sign, not ${field.name}`);
    return { field, winRate, marks: marksIn(field, 'followed by a number of marks, such as 10 or 2.5') };
  });
  thresholds.sort((a, b) => a.winRate - b.winRate);
  for (const [index, higher] of thresholds.slice(1).entries()) {
    const lower = thresholds[index];
    if (higher.winRate === lower.winRate) throw higher.field.mistake(`${higher.field.name} is there twice`);
    if (higher.marks <= lower.marks) {
      throw higher.field.mistake(
        `${higher.field.name} must earn more than ${lower.field.name} does. Marks do not add up: give the whole mark for each.`,
      );
    }
  }
  return thresholds.map(({ winRate, marks }) => ({ winRate, marks }));
}

/** What an opponent's lines take from the rest of the rubric. */
interface Context {
  readonly folder: string;
  readonly version: Rubric['version'];
  readonly sequential: boolean;
}

/** The team as it would be typed here. A path is taken from the rubric's folder, so that the rubric works from anywhere. */
function sourceOf(team: YamlField, { folder, version }: Context): string {
  const name = team.text();
  const path = resolve(folder, name);
  if (version >= 2 && isBuiltIn(name) && existsSync(path)) {
    throw team.mistake(
      `${name} is both a built-in team and a file or folder beside the rubric. Write ${spellBuiltIn(name)} for the built-in team, or ./${name} for yours.`,
    );
  }
  if (existsSync(path) && !FIRST_IDS.includes(name)) return path;
  const id = idOfTyped(name);
  if (isBuiltIn(id)) return spellTeam({ kind: 'built-in', id });
  const hint = suggestion(id, BUILT_IN_IDS) || ' `gridsoccer teams` lists those.';
  throw team.mistake(`${name} is no file or folder beside the rubric, and no built-in team.${hint}`);
}

function criterionIn(item: YamlField, context: Context): Criterion {
  const { team, marks, games } = item.fields('a team and its marks, as in "- team: wall"', OPPONENT_KEYS);
  if (!team) throw item.mistake('this opponent has no team');
  if (!marks) throw item.mistake(`${team.text()} has no marks`);
  const thresholds = marks.isMap ? thresholdsIn(marks) : [];
  return {
    opponent: team.text(),
    source: sourceOf(team, context),
    place: team.place,
    games: gamesIn(games),
    sequential: context.sequential && thresholds.length > 0,
    outOf: thresholds.at(-1)?.marks ?? marksIn(marks, 'a number, or indented lines such as 50%: 10'),
    thresholds,
  };
}

function criteriaIn(opponents: YamlField, context: Context): Criterion[] {
  const items = opponents.items('an opponent', 'a list, with "- team: wall" or the like for each');
  const criteria = items.map((item) => criterionIn(item, context));
  const again = criteria.findIndex(
    ({ source }, index) => criteria.findIndex((other) => other.source === source) < index,
  );
  if (again < 0) return criteria;
  throw items[again].mistake(`${criteria[again].opponent} is there twice. Put all its thresholds together.`);
}

function limitsIn(limits: YamlField | undefined): Partial<Limits> {
  const fields = limits?.fields('indented lines such as turnMs: 1000', Object.keys(LIMIT_RANGES)) ?? {};
  return Object.fromEntries(
    Object.entries(LIMIT_RANGES).map(([name, range]) => [name, fields[name]?.wholeNumber(...range)]),
  );
}

function rubricIn(top: YamlField, folder: string): Rubric {
  const wanted = 'settings such as "games: 100". `gridsoccer new rubric.yml` writes an example';
  const version = top.fields(wanted).version?.oneOf(VERSIONS) ?? 1;
  const fields = top.fields(wanted, [...RUBRIC_KEYS, ...KEYS_SINCE_2]);
  const tooNew = version === 1 && KEYS_SINCE_2.map((key) => fields[key]).find(Boolean);
  if (tooNew) throw tooNew.mistake(`${tooNew.name} needs the line "version: 2" in the rubric`);
  if (!fields.opponents) throw top.mistake('the rubric has no opponents');
  const sequential = fields.sequential?.oneOf([true, false]) ?? false;
  const rubric: Rubric = {
    version,
    title: fields.title?.text().normalize() ?? DEFAULT_TITLE,
    seed: fields.seed?.wholeNumber(0, MAX_SEED),
    rules: fields.rules?.oneOf(RULES),
    kickerFollows: fields.kickerFollows?.oneOf([true, false]),
    points: fields.points?.wholeNumber(1, MAX_POINTS),
    limits: limitsIn(fields.limits),
    games: gamesIn(fields.games),
    mostGames: gamesIn(fields.mostGames),
    allowBuiltIn: fields.allowBuiltIn?.oneOf([true, false]) ?? false,
    deadline: fields.deadline && deadlineIn(fields.deadline),
    late: fields.late && latePolicyIn(fields.late),
    scaleTo: fields.scaleTo?.number(
      'a number of points above 0',
      (points) => points > 0 && points <= MAX_MARKS,
    ),
    criteria: criteriaIn(fields.opponents, { folder, version, sequential }),
  };
  const [reserved] = RESERVED_IN_CANVAS.exec(rubric.title) ?? [];
  if (fields.title && reserved)
    throw fields.title.mistake(`Canvas does not import a column whose title holds "${reserved}"`);
  if (fields.kickerFollows && rubric.kickerFollows && rubric.rules === 'classic')
    throw fields.kickerFollows.mistake('kickerFollows is an option of the tcl rules only');
  if (fields.mostGames && rubric.mostGames && rubric.mostGames < (rubric.games ?? 0))
    throw fields.mostGames.mistake(`mostGames must be at least games, which is ${rubric.games}`);
  if (fields.scaleTo && outOfIn(rubric) === 0)
    throw fields.scaleTo.mistake('the rubric gives no marks to scale');
  return rubric;
}

/** Throws a `UsageError` that names the line of the first mistake. */
export function readRubric(path: string): Rubric {
  if (!isFile(path)) {
    throw new UsageError(
      `cannot read the rubric ${printable(path)}: there is no such file. \`gridsoccer new rubric.yml\` writes an example.`,
    );
  }
  const text = readYamlText(path, 'the rubric', MAX_RUBRIC_BYTES);
  return rubricIn(parseYaml(text, path, 'the rubric'), dirname(path));
}
