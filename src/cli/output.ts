import { printableLines } from '../game/text.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { describeIsolation, isUnconfined } from '../run/isolation.ts';

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

export function warn(message: string): void {
  console.error(`warning: ${printableLines(message)}`);
}

/** What should be known of teams that have loaded, and will be played all the same. */
export function warnAbout(teams: readonly PackedTeam[], trusted = false): void {
  for (const warning of new Set(teams.flatMap(({ warnings }) => warnings))) warn(warning);
  if (!trusted && teams.some(isUnconfined)) warn(describeIsolation());
}
