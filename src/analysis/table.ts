// The table of both teams' figures, which the terminal, the page and the studio all show.
import { figure, wholePercent } from '../terminal/wording.ts';
import { allObstacles, ratio, sum, type TeamStats, type TouchStats } from './stats.ts';
import type { ByTeam } from './tally.ts';

export interface TableRow extends ByTeam<string> {
  readonly label: string;
}

const NONE = '-';
const share = (part: number, whole: number) => (whole > 0 ? wholePercent(part / whole) : NONE);
const mean = (total: number, cases: number) => (cases > 0 ? (total / cases).toFixed(1) : NONE);
const all = ({ forward, sideways, backward }: TouchStats) => forward + sideways + backward;
const listed = (cells: readonly string[]) => cells.join(' ');

const ROWS: readonly (readonly [string, (team: TeamStats, games: number) => string])[] = [
  ["Ball in the opponent's half", ({ territory }) => wholePercent(territory)],
  ['Touches a game', ({ touches }, games) => figure(ratio(touches, games))],
  ['Kicks that gain ground', ({ kicks }) => share(kicks.forward, all(kicks))],
  ['Kicks that lose ground', ({ kicks }) => share(kicks.backward, all(kicks))],
  ['Touches that end in a turnover', ({ turnovers, touches }) => share(turnovers, touches)],
  ['Races to a loose ball won', ({ races }) => share(races.won, races.won + races.lost)],
  ['Turns wasted on blocked steps', ({ blocked, turns }) => share(allObstacles(blocked), turns)],
  [
    '  by teammate, opponent, edge',
    ({ blocked, turns }) => listed(Object.values(blocked).map((steps) => share(steps, turns))),
  ],
  [
    '  of players 1, 2, 3, 4',
    ({ players }) => listed(players.map(({ blocked, turns }) => share(allObstacles(blocked), turns))),
  ],
  ['Time with three or more bunched', ({ bunching }) => wholePercent(bunching)],
  [
    'Ball covered: north, south wing',
    ({ wings }) => listed(Object.values(wings).map(({ rounds, cover }) => share(cover * rounds, rounds))),
  ],
  ['Goals conceded', ({ conceded }) => figure(conceded)],
  ['  own goals', ({ ownGoals }) => figure(ownGoals)],
  ['  with nobody behind the ball', ({ behindBall, conceded }) => share(behindBall[0], conceded)],
  [
    '  players behind it, on average',
    ({ behindBall, conceded }) => mean(sum(behindBall.map((goals, players) => goals * players)), conceded),
  ],
];

export function tableOf({ a, b }: ByTeam<TeamStats>, games: number): TableRow[] {
  return ROWS.map(([label, cell]) => ({ label, a: cell(a, games), b: cell(b, games) }));
}
