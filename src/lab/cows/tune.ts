// Tunes the Cows' open choices by the cross-entropy method, and prints them for choices.ts.
// It is seeded, so it always prints the same. Usage: npm run cows:tune -- [tcl] [classic]
import { inspect } from 'node:util';
import { Chance } from '../../game/chance.ts';

import type { Rules, Team } from '../../game/team.ts';
import { ballTracker } from '../../kit/index.ts';
import type { Choices } from '../../teams/cows/choices.ts';
import { cowPlayers } from '../../teams/cows/players.ts';
import { teams } from '../../teams/index.ts';
import { rulesAsked } from '../arguments.ts';
import { playSeries } from './series.ts';

const GENERATIONS = 24;
const CANDIDATES = 160;
const ELITE = CANDIDATES / 4;
/** How far a generation moves the odds towards its elite's, and how much chance every value keeps. */
const LEARNING_RATE = 0.45;
const FLOOR = 0.02;
/** A candidate plays each of these at both ends. The others are beaten whatever the choices. */
const OPPONENTS = [teams.rollers, teams.spaniels, teams.wall, teams.diagonal];
const POINTS = 3;
/** A point conceded counts as much as this many ticks, so that locked games lose to lively ones. */
const TICKS_PER_POINT = 15_000;

const LAST_CASES = ['E', 'SE', 'W', 'NW', 'STAY', 'KICK'] as const;
const PULLS = [0, 0.25, 0.5, 0.75, 1];
const ASIDES = [0, 1, 2, 3, 4, 5, 6, 8];

/** Calls `pick` once for each open choice, with the values that the coaches' words allow. */
function choose(pick: <const Value>(values: readonly Value[]) => Value): Choices {
  return {
    stride: pick(['diagonal', 'straight']),
    flankerBack: pick([1, 2, 3]),
    flankerAside: pick([1, 2, 3]),
    flankerSide: pick(['middle', 'wing', 'own side']),
    defender: { back: pick([8, 9, 10, 11, 12]), pull: pick(PULLS), aside: pick(ASIDES) },
    territory: pick([5, 10, 15, 20, 26]),
    goalie: { back: pick([14, 15, 16]), pull: pick(PULLS), aside: pick(ASIDES) },
    wastedKickRows: pick([0, 1, 2, 3, 4, 6]),
    pastOpponent: pick(LAST_CASES),
    pastTeammate: pick(LAST_CASES),
    // Both branches that ask this walk into the goal line or stay, so it makes no difference.
    nearWallRows: 2,
    otherSideReach: pick([1, 2, 5, 80]),
    roundBall: pick(['middle', 'wing', 'stay']),
  };
}

/** The choices that take the value at each of these indices in turn. */
function choicesAt(indices: readonly number[]): Choices {
  let next = 0;
  return choose((values) => values[indices[next++]]);
}

function evenOdds(): number[][] {
  const odds: number[][] = [];
  choose((values) => {
    odds.push(values.map(() => 1 / values.length));
    return values[0];
  });
  return odds;
}

function drawIndex(odds: readonly number[], chance: Chance): number {
  let left = chance.next();
  let index = 0;
  for (; index < odds.length - 1 && left >= odds[index]; index++) left -= odds[index];
  return index;
}

/** Points conceded, with a charge for time. */
function costOf(choices: Choices, rules: Rules, seed: number): number {
  const cows: Team = { name: 'Cows', create: (setup) => cowPlayers(setup, choices, ballTracker(setup)) };
  let cost = 0;
  OPPONENTS.forEach((opponent, index) => {
    const kickerFollows = rules === 'tcl' && (seed + index) % 4 === 0;
    const tally = playSeries(cows, opponent, 1, { rules, kickerFollows, seed, points: POINTS });
    cost += tally.pointsAgainst + tally.ticks / TICKS_PER_POINT;
  });
  return cost;
}

function tune(rules: Rules): Choices {
  const chance = Chance.fromSeed(0);
  let odds = evenOdds();
  for (let generation = 0; generation < GENERATIONS; generation++) {
    const candidates = Array.from({ length: CANDIDATES }, (_, number) => {
      const indices = odds.map((ofChoice) => drawIndex(ofChoice, chance));
      return { indices, cost: costOf(choicesAt(indices), rules, generation * CANDIDATES + number) };
    });
    const elite = candidates.sort((one, other) => one.cost - other.cost).slice(0, ELITE);
    odds = odds.map((ofChoice, choice) =>
      ofChoice.map((old, index) => {
        const share = elite.filter(({ indices }) => indices[choice] === index).length / ELITE;
        return (1 - LEARNING_RATE - FLOOR) * old + LEARNING_RATE * share + FLOOR / ofChoice.length;
      }),
    );
    const mean = candidates.reduce((sum, { cost }) => sum + cost, 0) / CANDIDATES;
    console.error(`${rules}: generation ${generation + 1} of ${GENERATIONS}, mean cost ${mean.toFixed(2)}`);
  }
  return choicesAt(odds.map((ofChoice) => ofChoice.indexOf(Math.max(...ofChoice))));
}

for (const rules of rulesAsked()) console.log(`${rules}: ${inspect(tune(rules))},`);
