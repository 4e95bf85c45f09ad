// The lines that pass between the judge and a team that is a process. docs/protocol.md describes them.

import { parseJson } from '../../formats/json.ts';
import { COMPASS } from '../../game/directions.ts';
import type { Failure } from '../../game/fault.ts';
import { FIELDS, terrainAround } from '../../game/field.ts';
import type { Briefing } from '../../game/match.ts';
import { infoOf, type TeamInfo } from '../../game/params.ts';
import type { Field, Rules, View } from '../../game/team.ts';
import type { Senses } from '../../game/view.ts';
import type { Launch } from '../../process/confined.ts';
import { reportedFailure } from '../reported-failure.ts';

export const PROTOCOL_VERSION = 1;

/** How to start a team's process and what to tell it. */
export interface Program extends Launch {
  /** Lines to send before the greeting, which get no answer. */
  readonly preamble?: readonly string[];
  /** Whether it is our own program, which answers the greeting before any of the team's code has run. */
  readonly isOurs: boolean;
  /** Gives a failure's places as its author knows them, if the files that run are not as they were written. */
  asWritten?(failure: Failure): Failure;
  /** Whether it forgets a game at the next `game` line, so that one process can play many. */
  readonly reusable: boolean;
  /** Whether it plays in a fork, which is charged again for all that its parent holds. */
  readonly forks?: boolean;
  /** Whether it answers a nudge with `at` and the JSON of the place where its team is stuck. */
  readonly saysWhereItHangs?: boolean;
  /** Resident memory, in MB, that its runtime may take beyond the team's limit, such as for garbage. */
  readonly slackMb?: number;
  /** What its runtime writes to standard error as it dies for want of memory. */
  readonly outOfMemory?: RegExp;
  /** The request for a turn. */
  turnLine(senses: Senses, field: Field): string;
}

/**
 * For our own runners only, the protocol has three additions. They may answer `name` with `team` and the JSON
 * of the team's name, parameters and mistakes, and then a `game` line may end in the JSON of the values that are set.
 * And they report a failure as `fault` and the JSON of its record.
 */
export const TEAM_ANSWER = 'team ';
const NUMBERS_IN_GAME_LINE = 7;

export function readTeamAnswer(answer: string): TeamInfo {
  const said = Object(parseJson(answer.slice(TEAM_ANSWER.length), answer.length));
  const mistakes = Array.isArray(said.mistakes) ? said.mistakes.map(reportedFailure) : [];
  return { ...infoOf(said), ...(mistakes.length > 0 && { mistakes }) };
}

/** JSON with no space, and no semicolon, which parts the games of a batch. */
const asOneWord = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[^!-~]|;/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** From the words of a `game` line. */
export function readGameLine([, rules, ...words]: readonly string[]): {
  briefing: Briefing;
  recording: boolean;
} {
  const [kickerFollows, points, , , , seed, recording] = words.map(Number);
  const values = words.length > NUMBERS_IN_GAME_LINE ? JSON.parse(words[NUMBERS_IN_GAME_LINE]) : undefined;
  return {
    briefing: { rules: rules as Rules, kickerFollows: kickerFollows === 1, points, seed, values },
    recording: recording === 1,
  };
}

export function gameLine(briefing: Briefing, recording: boolean): string {
  const { rules, kickerFollows, points, seed, values } = briefing;
  const { width, height, kickDistance } = FIELDS[rules];
  const numbers = [Number(kickerFollows), points, width, height, kickDistance, seed, Number(recording)];
  return `game ${rules} ${numbers.join(' ')}${values ? ` ${asOneWord(values)}` : ''}`;
}

/** In the order of `OCCUPANTS`. */
const OCCUPANT_LETTERS = [...new TextEncoder().encode('ebtox')];
const TERRAIN_LETTERS = { field: 'f', goal: 'g', sideline: 's', out: 'x' };
const NO_RANGES = '- - - - - - - - -';

// This runs at every turn, so words are looked up where they can be, and not spelt.
const FARTHEST = 80;
const SIGHTING_WORDS = Array.from({ length: FARTHEST * 8 }, (_, code) =>
  [COMPASS[code & 7], code >> 3].join(' '),
);
const terrainWords = new Map<object, string>();
const seen = new Int32Array(4);

function aroundWord(senses: Senses): string {
  const letter = (direction: number) => OCCUPANT_LETTERS[senses.occupant(direction)];
  return String.fromCharCode(
    letter(0),
    letter(1),
    letter(2),
    letter(3),
    letter(4),
    letter(5),
    letter(6),
    letter(7),
  );
}

function terrainWord(terrain: View['terrain']): string {
  const word = terrainWords.get(terrain);
  if (word) return word;
  terrainWords.set(terrain, COMPASS.map((direction) => TERRAIN_LETTERS[terrain[direction]]).join(''));
  return terrainWord(terrain);
}

function ranges(senses: Senses): string {
  const ball = senses.ballDistance();
  if (ball === 0) return NO_RANGES;
  senses.opponents(seen);
  const words = SIGHTING_WORDS;
  return `${ball} ${words[seen[0]]} ${words[seen[1]]} ${words[seen[2]]} ${words[seen[3]]}`;
}

export function turnLine(senses: Senses, field: Field): string {
  const x = senses.x();
  const y = senses.y();
  const beside = `${aroundWord(senses)} ${terrainWord(terrainAround(field, x, y))}`;
  const ball = COMPASS[senses.ballDirection()];
  return `act ${senses.player()} ${senses.tick()} ${x} ${y} ${beside} ${ball} ${ranges(senses)}`;
}
