// The lines that pass between the judge and a team that is a process. docs/protocol.md describes them.

import { COMPASS, DX, DY } from '../../game/directions.ts';
import { FIELDS, terrainAt } from '../../game/field.ts';
import type { Briefing } from '../../game/match.ts';
import type { Field } from '../../game/team.ts';
import type { Senses } from '../../game/view.ts';
import type { ProgramFile } from '../team-code.ts';

export const PROTOCOL_VERSION = 1;

/** What follows this on a line is for the judge. All else that a team prints is its log. */
export const MARKER = '@gs ';

/** How to start a process that may run team code. */
export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  /** The whole environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** What it may read inside bubblewrap, besides the system's programs and libraries. */
  readonly readable: readonly string[];
  /** What its working directory holds. */
  readonly files?: readonly ProgramFile[];
}

/** How to start a team's process and what to tell it. */
export interface Program extends Launch {
  /** Lines to send before the greeting, which get no answer. */
  readonly preamble?: readonly string[];
  /** Whether it is our own runner, which answers the greeting before any of the team's code has run. */
  readonly runner: boolean;
  /** Whether it forgets a game at the next `game` line, so that one process can play many. */
  readonly reusable: boolean;
  /** Resident memory, in MB, that its runtime may take beyond the team's limit, such as for garbage. */
  readonly slackMb?: number;
  /** What its runtime writes to standard error as it dies for want of memory. */
  readonly outOfMemory?: RegExp;
  /** The request for a turn. */
  turnLine(senses: Senses, field: Field): string;
}

export function gameLine({ rules, kickerFollows, points, seed }: Briefing, recording: boolean): string {
  const { width, height, kickDistance } = FIELDS[rules];
  const numbers = [Number(kickerFollows), points, width, height, kickDistance, seed, Number(recording)];
  return `game ${rules} ${numbers.join(' ')}`;
}

/** In the order of `OCCUPANTS`. */
const OCCUPANT_LETTERS = 'ebtox';
const TERRAIN_LETTERS = { field: 'f', goal: 'g', sideline: 's', out: 'x' };
const NO_RANGES = '- - - - - - - - -';
const sightings = new Int32Array(4);

function ranges(senses: Senses): string {
  const ball = senses.ballDistance();
  if (ball === 0) return NO_RANGES;
  senses.opponents(sightings);
  let words = String(ball);
  for (const sighting of sightings) words += ` ${COMPASS[sighting & 7]} ${sighting >> 3}`;
  return words;
}

export function turnLine(senses: Senses, field: Field): string {
  const x = senses.x();
  const y = senses.y();
  let around = '';
  let terrain = '';
  for (let direction = 0; direction < 8; direction++) {
    around += OCCUPANT_LETTERS[senses.occupant(direction)];
    terrain += TERRAIN_LETTERS[terrainAt(field, x + DX[direction], y + DY[direction])];
  }
  const ball = COMPASS[senses.ballDirection()];
  return `act ${senses.player()} ${senses.tick()} ${x} ${y} ${around} ${terrain} ${ball} ${ranges(senses)}`;
}
