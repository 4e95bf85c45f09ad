// Reads a rubric. docs/grading.md describes the format.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { UsageError } from '../common/errors.ts';
import { suggestion } from '../common/suggest.ts';
import { MAX_SEED } from '../game/chance.ts';
import { MAX_POINTS, RULES } from '../game/options.ts';
import { printable, shorten } from '../game/text.ts';
import { LIMIT_RANGES, type Limits } from '../judge/limits.ts';
import { BUILT_IN_IDS, isBuiltIn } from '../pack/built-in.ts';
import { isFile } from '../pack/folders.ts';
import { idOfTyped, spellTeam } from '../pack/team-argument.ts';
import { type Criterion, DEFAULT_TITLE, type Rubric, type Threshold } from './rubric.ts';

const VERSION = 1;
const MAX_RUBRIC_BYTES = 100_000;
const MAX_GAMES_PER_OPPONENT = 1_000_000;
const MAX_MARKS = 1_000_000;
const RUBRIC_KEYS = [
  ...['version', 'title', 'opponents', 'games', 'mostGames', 'allowBuiltIn'],
  ...['seed', 'rules', 'kickerFollows', 'points', 'limits'],
];
const OPPONENT_KEYS = ['team', 'marks', 'games'];
/** Canvas's import passes over a column whose title holds one of these. */
const RESERVED_IN_CANVAS = /(Current|Final) (Score|Points|Grade)|Override (Score|Grade)/;

/** In version 1 these mean the built-in team whatever is on disk. Other ids give way to a file beside the rubric. */
const FIRST_IDS = 'random brutes diagonal kickers wall spaniels rollers cows champion'.split(' ');

/** What turns a node into the value that it stands for, and into `file:line`. */
interface Source {
  follow(node: unknown): unknown;
  placeOf(node: unknown): string;
}

/** A value in the file. Each way of reading it throws a `UsageError` that names its line. */
class Field {
  readonly name: string;
  readonly place: string;
  readonly #node: unknown;
  readonly #source: Source;

  constructor(name: string, node: unknown, source: Source, writtenAt = node) {
    this.name = name;
    this.place = source.placeOf(writtenAt);
    this.#node = source.follow(node);
    this.#source = source;
  }

  get isMap(): boolean {
    return isMap(this.#node);
  }

  get #value(): unknown {
    return isScalar(this.#node) ? this.#node.value : undefined;
  }

  mistake(problem: string): UsageError {
    return new UsageError(`${this.place}: ${problem}`);
  }

  #mustBe(wanted: string): UsageError {
    const value = this.#value ?? undefined;
    const isQuoted = isScalar(this.#node) && this.#node.type?.startsWith('QUOTE');
    const text = printable(shorten(String(value), 40));
    const given = value === undefined ? '' : `, not ${text}${isQuoted ? ' in quotes' : ''}`;
    return this.mistake(`${this.name} must be ${wanted}${given}`);
  }

  text(): string {
    const text = printable(String(this.#value ?? '')).trim();
    if (text === '') throw this.#mustBe('some text');
    return text;
  }

  oneOf<Choice>(choices: readonly Choice[]): Choice {
    const choice = choices.find((each) => each === this.#value);
    if (choice === undefined) throw this.#mustBe(choices.join(' or '));
    return choice;
  }

  number(wanted: string, fits: (value: number) => boolean): number {
    const value = this.#value;
    if (typeof value !== 'number' || !fits(value)) throw this.#mustBe(wanted);
    return value;
  }

  wholeNumber(least: number, most: number): number {
    const fits = (value: number) => Number.isInteger(value) && value >= least && value <= most;
    return this.number(`a whole number from ${least} to ${most}`, fits);
  }

  items(name: string, wanted: string): Field[] {
    if (!isSeq(this.#node) || this.#node.items.length === 0) throw this.#mustBe(wanted);
    return this.#node.items.map((item) => new Field(name, item, this.#source));
  }

  /** With `known`, any other key is a mistake. */
  fields(wanted: string, known?: readonly string[]): Partial<Record<string, Field>> {
    if (!isMap(this.#node) || this.#node.items.length === 0) throw this.#mustBe(wanted);
    const fields = this.#node.items.map(
      ({ key, value }) => new Field(printable(String(key)), value, this.#source, key),
    );
    const stray = known && fields.find(({ name }) => !known.includes(name));
    if (stray) {
      const hint = suggestion(stray.name, known) || ` It may have ${known.join(', ')}.`;
      throw stray.mistake(`${this.name} has no setting called ${stray.name}.${hint}`);
    }
    return Object.fromEntries(fields.map((field) => [field.name, field]));
  }
}

function gamesIn(field: Field | undefined): number | undefined {
  const games = field?.wholeNumber(2, MAX_GAMES_PER_OPPONENT);
  if (field && games && games % 2 === 1)
    throw field.mistake(`${field.name} must be even, because games are played in pairs, not ${games}`);
  return games;
}

const marksIn = (field: Field, wanted: string) =>
  field.number(wanted, (marks) => marks >= 0 && marks <= MAX_MARKS);

function thresholdsIn(marks: Field): Threshold[] {
  const fields = Object.values(marks.fields('lines such as 50%: 10')) as Field[];
  const thresholds = fields.map((field) => {
    const percent = /^\d+(\.\d+)? ?%$/.test(field.name) ? Number.parseFloat(field.name) : Number.NaN;
    if (!(percent <= 100))
      throw field.mistake(`a threshold is a win rate from 0% to 100%, with its % sign, not ${field.name}`);
    // Dividing by 100 could land just above the win rate that a team has exactly.
    const winRate = Number(`${percent}e-2`);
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

/** The team as it would be typed here. A path is taken from the rubric's folder, so that the rubric works from anywhere. */
function sourceOf(team: Field, folder: string): string {
  const name = team.text();
  const path = resolve(folder, name);
  if (existsSync(path) && !FIRST_IDS.includes(name)) return path;
  const id = idOfTyped(name);
  if (isBuiltIn(id)) return spellTeam({ kind: 'built-in', id });
  const hint = suggestion(id, BUILT_IN_IDS) || ' `gridsoccer teams` lists those.';
  throw team.mistake(`${name} is no file or folder beside the rubric, and no built-in team.${hint}`);
}

function criterionIn(item: Field, folder: string): Criterion {
  const { team, marks, games } = item.fields('a team and its marks, as in "- team: wall"', OPPONENT_KEYS);
  if (!team) throw item.mistake('this opponent has no team');
  if (!marks) throw item.mistake(`${team.text()} has no marks`);
  const thresholds = marks.isMap ? thresholdsIn(marks) : [];
  return {
    opponent: team.text(),
    source: sourceOf(team, folder),
    place: team.place,
    games: gamesIn(games),
    outOf: thresholds.at(-1)?.marks ?? marksIn(marks, 'a number, or indented lines such as 50%: 10'),
    thresholds,
  };
}

function criteriaIn(opponents: Field, folder: string): Criterion[] {
  const items = opponents.items('an opponent', 'a list, with "- team: wall" or the like for each');
  const criteria = items.map((item) => criterionIn(item, folder));
  const again = criteria.findIndex(
    ({ source }, index) => criteria.findIndex((other) => other.source === source) < index,
  );
  if (again < 0) return criteria;
  throw items[again].mistake(`${criteria[again].opponent} is there twice. Put all its thresholds together.`);
}

function limitsIn(limits: Field | undefined): Partial<Limits> {
  const fields = limits?.fields('indented lines such as turnMs: 1000', Object.keys(LIMIT_RANGES)) ?? {};
  return Object.fromEntries(
    Object.entries(LIMIT_RANGES).map(([name, range]) => [name, fields[name]?.wholeNumber(...range)]),
  );
}

function rubricIn(top: Field, folder: string): Rubric {
  const wanted = 'settings such as "games: 100". `gridsoccer new rubric.yml` writes an example';
  top.fields(wanted).version?.number(`${VERSION} for this gridsoccer`, (version) => version === VERSION);
  const fields = top.fields(wanted, RUBRIC_KEYS);
  if (!fields.opponents) throw top.mistake('the rubric has no opponents');
  const rubric: Rubric = {
    title: fields.title?.text().normalize() ?? DEFAULT_TITLE,
    seed: fields.seed?.wholeNumber(0, MAX_SEED),
    rules: fields.rules?.oneOf(RULES),
    kickerFollows: fields.kickerFollows?.oneOf([true, false]),
    points: fields.points?.wholeNumber(1, MAX_POINTS),
    limits: limitsIn(fields.limits),
    games: gamesIn(fields.games),
    mostGames: gamesIn(fields.mostGames),
    allowBuiltIn: fields.allowBuiltIn?.oneOf([true, false]) ?? false,
    criteria: criteriaIn(fields.opponents, folder),
  };
  const [reserved] = RESERVED_IN_CANVAS.exec(rubric.title) ?? [];
  if (fields.title && reserved)
    throw fields.title.mistake(`Canvas does not import a column whose title holds "${reserved}"`);
  if (fields.kickerFollows && rubric.kickerFollows && rubric.rules === 'classic')
    throw fields.kickerFollows.mistake('kickerFollows is an option of the tcl rules only');
  if (fields.mostGames && rubric.mostGames && rubric.mostGames < (rubric.games ?? 0))
    throw fields.mostGames.mistake(`mostGames must be at least games, which is ${rubric.games}`);
  return rubric;
}

function readText(path: string): string {
  const refuse = (reason: string) => new UsageError(`cannot read the rubric ${printable(path)}: ${reason}`);
  if (!isFile(path)) throw refuse('there is no such file. `gridsoccer new rubric.yml` writes an example.');
  if (statSync(path).size > MAX_RUBRIC_BYTES) throw refuse(`it is larger than ${MAX_RUBRIC_BYTES / 1e3} kB`);
  const text = new TextDecoder().decode(readFileSync(path));
  if (/[\0\ufffd]/.test(text)) throw refuse('it is not text in UTF-8. Save it as UTF-8.');
  return text;
}

/** Throws a `UsageError` that names the line of the first mistake. */
export function readRubric(path: string): Rubric {
  const lineCounter = new LineCounter();
  const document = parseDocument(readText(path), { lineCounter, prettyErrors: false });
  const placeAt = (offset: number) => `${printable(path)}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) throw new UsageError(`${placeAt(error.pos[0])}: this is not valid YAML. ${error.message}`);
  const source: Source = {
    follow: (node) => (isAlias(node) ? node.resolve(document) : node),
    placeOf: (node) => placeAt((isNode(node) && node.range?.[0]) || 0),
  };
  return rubricIn(new Field('the rubric', document.contents, source), dirname(path));
}
