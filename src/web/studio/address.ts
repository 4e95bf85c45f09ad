// All that is on show, as the part of the page's address after the #.
import { MAX_SEED } from '../../game/chance.ts';
import { checkWholeNumber, settle } from '../../game/options.ts';
import { assignmentsOf } from '../../game/params.ts';
import { type Rules, SIDES, type Side } from '../../game/team.ts';
import { isLanguage, LANGUAGE_IDS, type StudioLanguage } from '../sandbox/languages.ts';
import { MINE, type StudioFixture } from '../sandbox/messages.ts';
import {
  queryIn,
  readViewState,
  toQuery,
  type ViewState,
  viewFields,
  wholeNumberIn,
} from '../watch/view-state.ts';
import { readValues } from './values.ts';

/** The page keeps the whole game in memory. */
export const MOST_POINTS = 10_000;

export interface Address {
  readonly fixture: StudioFixture;
  /** The id of a replay that the server offers or the browser has stored, to be shown in place of the fixture. */
  readonly replay?: string;
  readonly view: ViewState;
  readonly writing: boolean;
  /** Of the editor's team. */
  readonly language?: StudioLanguage;
  /** The side of the team whose comparison with the other is on show. */
  readonly compare?: Side;
  /** Set if the fixture is one game of a run of many, which has this seed. */
  readonly runSeed?: number;
}

/** Throws if the address makes no game. What it leaves out is as in `gridsoccer play`. */
export function readAddress(text: string): Address {
  const query = queryIn(text);
  const points = wholeNumberIn(query, 'points');
  checkWholeNumber('points', points ?? 1, 1, MOST_POINTS);
  const settings = settle({
    rules: (query.get('rules') ?? undefined) as Rules | undefined,
    kickerFollows: query.get('kickerFollows') === '1',
    seed: wholeNumberIn(query, 'seed'),
    points,
  });
  const runSeed = wholeNumberIn(query, 'runSeed');
  checkWholeNumber('runSeed', runSeed ?? 0, 0, MAX_SEED);
  const language = query.get('language') ?? undefined;
  if (language !== undefined && !isLanguage(language))
    throw new RangeError(`language must be ${LANGUAGE_IDS.join(' or ')}, not ${language}`);
  const teams = { west: query.get('west') ?? 'rollers', east: query.get('east') ?? 'cows' };
  return {
    fixture: {
      ...teams,
      ...settings,
      params: readValues(query.getAll('set')),
    },
    replay: query.get('replay') ?? undefined,
    view: readViewState(query),
    writing: query.get('write') === '1',
    language,
    compare: SIDES.find((side) => [side, teams[side]].includes(query.get('compare') ?? '')),
    runSeed,
  };
}

/** For `toQuery`. */
export function fixtureFields({
  west,
  east,
  rules,
  kickerFollows,
  seed,
  points,
  params,
}: StudioFixture): object {
  return { west, east, rules, kickerFollows, seed, points, set: assignmentsOf(params) };
}

export function writeAddress({
  fixture,
  replay,
  view,
  writing,
  language,
  compare,
  runSeed,
}: Address): string {
  const { west, east } = fixture;
  const compared = compare && west !== east ? fixture[compare] : compare;
  const game = replay ? { replay } : { ...fixtureFields(fixture), compare: compared, runSeed };
  const usesEditor = writing || west === MINE || east === MINE;
  return `#${toQuery({ ...game, ...viewFields(view), write: writing, language: usesEditor && language })}`;
}
