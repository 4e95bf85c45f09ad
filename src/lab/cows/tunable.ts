// The Cows with their open choices as parameters, each with the values that the coaches' words allow.
import type { Params, Team } from 'gridsoccer';
import { ballTracker } from 'gridsoccer/kit';
import { CHOICES, type Choices } from '../../teams/cows/choices.ts';
import { cowPlayers } from '../../teams/cows/players.ts';

const LAST_CASES = ['E', 'SE', 'W', 'NW', 'STAY', 'KICK'] as const;
const PULLS = [0, 0.25, 0.5, 0.75, 1];
const ASIDES = [0, 1, 2, 3, 4, 5, 6, 8];

/** "Near a wall" is left out: both branches that ask it walk into the goal line or stay. */
export function valuesFrom({ defender, goalie, nearWallRows: _, ...rest }: Choices) {
  return {
    ...rest,
    defenderBack: defender.back,
    defenderPull: defender.pull,
    defenderAside: defender.aside,
    goalieBack: goalie.back,
    goaliePull: goalie.pull,
    goalieAside: goalie.aside,
  };
}
export type Values = ReturnType<typeof valuesFrom>;

export function choicesFrom(values: Values): Choices {
  const { defenderBack, defenderPull, defenderAside, goalieBack, goaliePull, goalieAside, ...rest } = values;
  return {
    ...rest,
    defender: { back: defenderBack, pull: defenderPull, aside: defenderAside },
    goalie: { back: goalieBack, pull: goaliePull, aside: goalieAside },
    nearWallRows: CHOICES.tcl.nearWallRows,
  };
}

const ALLOWED: { readonly [Name in keyof Values]: readonly Values[Name][] } = {
  stride: ['diagonal', 'straight'],
  flankerBack: [1, 2, 3],
  flankerAside: [1, 2, 3],
  flankerSide: ['middle', 'wing', 'own side'],
  defenderBack: [8, 9, 10, 11, 12],
  defenderPull: PULLS,
  defenderAside: ASIDES,
  territory: [5, 10, 15, 20, 26],
  goalieBack: [14, 15, 16],
  goaliePull: PULLS,
  goalieAside: ASIDES,
  wastedKickRows: [0, 1, 2, 3, 4, 6],
  pastOpponent: LAST_CASES,
  pastTeammate: LAST_CASES,
  otherSideReach: [1, 2, 5, 80],
  roundBall: ['middle', 'wing', 'stay'],
};

const params: Params = Object.fromEntries(
  Object.entries(valuesFrom(CHOICES.tcl)).map(([name, value]) => [
    name,
    { value, choices: ALLOWED[name as keyof Values] },
  ]),
);

export default {
  name: 'Cows',
  params,
  create: (setup) => cowPlayers(setup, choicesFrom(setup.params), ballTracker(setup)),
} satisfies Team;
