import type { Team } from '../game/team.ts';
import { teams } from '../teams/index.ts';
import type { PackedTeam } from './team-code.ts';

const BY_ID: Readonly<Record<string, Team>> = teams;
export const BUILT_IN_IDS: readonly string[] = Object.keys(teams);

/**
 * Only the champion's play may change between releases. Raise its number when it does, so that a
 * tournament does not mix the games of two champions.
 */
const REVISIONS: Readonly<Record<string, number>> = { champion: 3 };

export const isBuiltIn = (id: string): boolean => BUILT_IN_IDS.includes(id);
export const mayChangeInLaterReleases = (id: string): boolean => id in REVISIONS;
export const builtInTeam = (id: string): Team => BY_ID[id];

export function packBuiltIn(id: string): PackedTeam {
  const hash = `${id}@${REVISIONS[id] ?? 1}`;
  return { id: hash, hash, code: { kind: 'built-in', id }, name: BY_ID[id].name, files: [], warnings: [] };
}
