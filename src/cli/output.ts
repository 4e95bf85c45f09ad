import { workingBubblewrap } from '../arena/bubblewrap.ts';
import { describeIsolation, needsBubblewrap } from '../arena/isolation.ts';
import { printableLines } from '../game/text.ts';
import type { PackedTeam } from '../hosts/team-code.ts';

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

export function warn(message: string): void {
  console.error(`warning: ${printableLines(message)}`);
}

/** For the commands that play such teams anyway. */
export function warnIfUnconfined(teams: readonly PackedTeam[], trusted = false): void {
  if (!trusted && teams.some(needsBubblewrap) && !workingBubblewrap()) warn(describeIsolation());
}
