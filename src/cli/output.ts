import { printableLines } from '../game/text.ts';
import { describeIsolation, needsBubblewrap } from '../judge/isolation.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { workingBubblewrap } from '../process/bubblewrap.ts';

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
