import { checkWholeNumber, type Settings } from '../game/options.ts';
import type { PackedTeam } from '../pack/team-code.ts';

export const MAX_GAMES = 1_000_000_000;

/** One game to be played, as plain data. The teams are given by their content hashes. */
export interface Job extends Settings {
  readonly west: string;
  readonly east: string;
}

/** Teams by content hash. */
export type Roster = ReadonlyMap<string, PackedTeam>;

export function rosterOf(teams: Iterable<PackedTeam>): Roster {
  return new Map(Array.from(teams, (team) => [team.hash, team]));
}

export function teamIn(roster: Roster, hash: string): PackedTeam {
  const team = roster.get(hash);
  if (!team) throw new Error(`no team has the hash ${hash}`);
  return team;
}

export function namesFor(job: Job, roster: Roster): { west: string; east: string } {
  return { west: teamIn(roster, job.west).name, east: teamIn(roster, job.east).name };
}

/** Names a team's driver in a game. A team that plays itself needs two, with nothing between them. */
export function seatKey(job: Job, side: 'west' | 'east'): string {
  return side === 'east' && job.west === job.east ? `${job.east} again` : job[side];
}

/** Whether a team may run in the judge's own process. */
export function playsInProcess({ code }: PackedTeam, trusted: boolean): boolean {
  return code.kind === 'built-in' || (trusted && code.kind !== 'program');
}

/** The two games of a pair: `a` as west, and then as east, on one seed. */
export function pairOf(a: string, b: string, settings: Settings): [Job, Job] {
  // With the spread first, Node 20 makes a hidden class for every job, and a long run's heap fills with them.
  return [
    { west: a, east: b, ...settings },
    { west: b, east: a, ...settings },
  ];
}

export function checkGames(games: number): void {
  checkWholeNumber('games', games, 2, MAX_GAMES);
  if (games % 2 === 1)
    throw new RangeError(`games must be even, because they are played in pairs, not ${games}`);
}
