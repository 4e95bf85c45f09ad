// What the lab's scripts take on the command line.
import { RULES } from '../game/options.ts';
import type { Rules } from '../game/team.ts';

/** The number of games given as a script's argument. It must be even, since games come in pairs. */
export function gamesAsked(byDefault: number): number {
  const games = Number(process.argv[2] ?? byDefault);
  if (Number.isInteger(games / 2) && games > 0) return games;
  console.error(`The number of games must be even and above 0, not ${process.argv[2]}.`);
  return process.exit(2);
}

/** The rule sets named as a script's arguments, or both if there are none. */
export function rulesAsked(): readonly Rules[] {
  const asked = process.argv.slice(2) as Rules[];
  const unknown = asked.find((rules) => !RULES.includes(rules));
  if (unknown === undefined) return asked.length > 0 ? asked : RULES;
  console.error(`The rules must be tcl or classic, not ${unknown}.`);
  return process.exit(2);
}
