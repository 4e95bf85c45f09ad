// Where a team's time goes. After the request `profile`, our own runners time the next game's functions, and
// send `profile` and its JSON before they answer `gameOver`.
import { printable, shorten } from '../game/text.ts';
import { reportedPlace } from './reported-failure.ts';

export const PROFILE = 'profile';
const MOST_NAMED = 5;
const LEAST_SHARE = 0.01;

export interface TimedFunction {
  readonly name: string;
  /** A library's function has the name of its module here, and no line. */
  readonly file?: string;
  readonly line?: number;
  /** Of the time that all the turns and hooks took. It leaves out the listed functions that this one calls. */
  readonly share: number;
}

export interface Profile {
  /** The slowest first. */
  readonly functions: readonly TimedFunction[];
  /** The most that the team held, from a runtime whose resident memory is largely garbage. */
  readonly heldMb?: number;
  /** Paths outside its folder that it, or a library, tried to use. */
  readonly refused: readonly string[];
}

const amount = (value: unknown) => (Number.isFinite(value) && Number(value) > 0 ? Number(value) : 0);
const label = (text: unknown) => printable(shorten(String(text), 100));

/** From `{ functions: [{ name, file, line, ms }], heldMb, refused }`, which a team could have written. */
export function reportedProfile(reported: unknown): Profile {
  const { functions, heldMb, refused } = Object(reported);
  const timed = (Array.isArray(functions) ? functions : []).map(Object);
  const totalMs = timed.reduce((sum, { ms }) => sum + amount(ms), 0);
  const named = timed.map((each) => {
    const { file, line } = reportedPlace(each);
    const name = typeof each.name === 'string' ? label(each.name) : '';
    return { name, file: file && label(file), line, share: amount(each.ms) / totalMs };
  });
  const slowest = named.filter(({ share }) => share >= LEAST_SHARE).sort((a, b) => b.share - a.share);
  return {
    functions: slowest.slice(0, MOST_NAMED),
    heldMb: amount(heldMb) || undefined,
    refused: Array.isArray(refused) ? refused.filter((path) => typeof path === 'string') : [],
  };
}
