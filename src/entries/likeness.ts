// What a sample of play says about whose team it is. docs/rubrics.md has the figures behind the limits.
import { seededRandom } from '../game/chance.ts';
import { Code } from '../game/directions.ts';
import type { Team } from '../game/team.ts';
import { BUILT_IN_IDS, builtInTeam } from '../pack/built-in.ts';
import { movesOf, type SampleGame } from './play-sample.ts';
import { tutorialTeam } from './tutorial-team.ts';

const FIRST_STRONG = BUILT_IN_IDS.indexOf('cows');
const STRONG_IDS = BUILT_IN_IDS.slice(FIRST_STRONG);
/** Anybody may play like these. The starters play as `kickers` do. */
const SIMPLE_TEAMS: readonly Team[] = [
  ...BUILT_IN_IDS.slice(0, FIRST_STRONG).map(builtInTeam),
  ...[3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map(tutorialTeam),
];

/** Of the 512 moves of a whole sample. With fewer of its own, a team is a simple one with small changes. */
const FEWEST_OWN_MOVES = 80;
const SHARE_THAT_IS_A_COPY = 0.65;
/** A strong team that is far from that share after these games is not tried on the rest, which saves most of the time. */
const FIRST_LOOK = { games: 4, share: 0.4 };

const STAY = String(Code.Stay);
const OTHER_SEEDS = [1, 2, 3];

export interface Likeness {
  /** The strong built-in team whose moves it makes, and the share of its own moves that are that team's. */
  readonly copied?: { readonly id: string; readonly share: number };
  /** Each player's moves in each game, with their place, unless a simple team makes the same. */
  readonly ownRuns: readonly string[];
}

const runsOf = (games: readonly SampleGame[], team?: Team) => games.flatMap((game) => movesOf(game, team));

/** The places at which two lists of as many moves differ. */
const differences = (one: string, other: string): number[] =>
  [...one].flatMap((move, place) => (move === other[place] ? [] : place));

/**
 * A team's moves with other random numbers. The ball tracker guesses at random, so the same team in Python, or
 * after one more draw, moves otherwise now and then.
 */
const movesByChance = (games: readonly SampleGame[], team: Team, seed: number): string =>
  runsOf(games, { ...team, create: (setup) => team.create({ ...setup, random: seededRandom(seed) }) }).join(
    '',
  );

export function likenessOf(sample: readonly SampleGame[]): Likeness {
  const runs = runsOf(sample);
  const moves = runs.join('');
  const simple: string[][] = [];
  // A team's own moves are those that the simple team most like it would not make.
  const departures: number[][] = [];
  for (const team of SIMPLE_TEAMS) {
    const theirs = runsOf(sample, team);
    // Standing still is no evidence, or a simple team that often idles would pass for one that holds its posts.
    const places = differences(moves, theirs.join('')).filter((place) => moves[place] !== STAY);
    if (places.length < FEWEST_OWN_MOVES) return { ownRuns: [] };
    simple.push(theirs);
    departures.push(places);
  }
  const fewest = departures.toSorted((a, b) => a.length - b.length)[0];
  const others = OTHER_SEEDS.map((seed) =>
    movesByChance(sample, SIMPLE_TEAMS[departures.indexOf(fewest)], seed),
  );
  const ownPlaces = fewest.filter((place) => others.every((other) => other[place] !== moves[place]));
  if (ownPlaces.length < FEWEST_OWN_MOVES) return { ownRuns: [] };

  const shareOf = (theirs: string, counts: (place: number) => boolean) => {
    const places = ownPlaces.filter(counts);
    return places.filter((place) => theirs[place] === moves[place]).length / places.length;
  };
  function passesFirstLook(id: string): boolean {
    const theirs = runsOf(sample.slice(0, FIRST_LOOK.games), builtInTeam(id)).join('');
    return shareOf(theirs, (place) => place < theirs.length) >= FIRST_LOOK.share;
  }
  /** It leaves out the turns at which chance decides the strong team's move. */
  function shareMadeBy(id: string): number {
    const theirs = runsOf(sample, builtInTeam(id)).join('');
    const again = movesByChance(sample, builtInTeam(id), OTHER_SEEDS[0]);
    return shareOf(theirs, (place) => theirs[place] === again[place]);
  }
  const [nearest] = STRONG_IDS.filter(passesFirstLook)
    .map((id) => ({ id, share: shareMadeBy(id) }))
    .sort((a, b) => b.share - a.share);
  return {
    copied: nearest?.share >= SHARE_THAT_IS_A_COPY ? nearest : undefined,
    ownRuns: runs.flatMap((run, place) =>
      simple.some((each) => each[place] === run) ? [] : `${place} ${run}`,
    ),
  };
}
