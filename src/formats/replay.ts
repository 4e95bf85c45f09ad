// The replay format. docs/replays.md describes it.
import crc32 from 'crc-32';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import * as z from 'zod/mini';
import { ACTIONS } from '../game/directions.ts';
import type { Recording } from '../game/match.ts';
import type { Note } from '../game/notebook.ts';
import { Playback, withoutSeed } from '../game/playback.ts';
import type { GameResult } from '../game/result.ts';
import { otherSide } from '../game/team.ts';
import { describeValue } from '../game/text.ts';
import { embeddedReplay } from './embedded-replay.ts';
import { parseJson } from './json.ts';
import { checkShape, notesSchema, outcomeShape, storedResultSchema, wholeNumber } from './shapes.ts';

const FORMAT = 'gridsoccer-replay';
const VERSION = 3;
const VERSIONS: readonly unknown[] = [1, 2, VERSION];
export const MAX_REPLAY_BYTES = 100_000_000;
export const MAX_REPLAY_TICKS = 100_000_000;
/** Two teams' logs and drawings, at their caps, have fewer. */
const MOST_VALUES_IN_NOTES = 25_000_000;

/** Its message is the reason, as a clause that can follow the file's name. */
export class ReplayError extends Error {}

const packedSchema = z.optional(z.object({ bytes: wholeNumber(0, 2 * MAX_REPLAY_BYTES), data: z.string() }));
const fileSchema = z.object({
  result: storedResultSchema,
  actions: z.string(),
  chance: packedSchema,
  notes: packedSchema,
  checksum: z.string(),
});
type Contents = Omit<z.infer<typeof fileSchema>, 'checksum'>;

/** Of the values and not the text, so that a file survives new line endings or a formatter. */
function checksumOf({ result, actions, chance, notes }: Contents): string {
  const values = JSON.stringify([
    storedResultSchema.parse(result),
    actions,
    notes?.data ?? '',
    ...(chance ? [chance.data] : []),
  ]);
  return (crc32.str(values) >>> 0).toString(16).padStart(8, '0');
}

const squeeze = (bytes: Uint8Array) => btoa(strFromU8(deflateSync(bytes, { level: 3 }), true));

/** The length is known beforehand, so a small file cannot swell without bound. */
function unsqueeze(data: string, length: number): Uint8Array {
  const bytes = inflateSync(strToU8(atob(data), true), { out: new Uint8Array(length + 1) });
  if (bytes.length !== length) throw new Error('its data has the wrong length');
  return bytes;
}

function packActions(actions: Uint8Array): string {
  const pairs = new Uint8Array(Math.ceil(actions.length / 2));
  for (let tick = 0; tick < actions.length; tick++) pairs[tick >> 1] |= actions[tick] << ((tick & 1) * 4);
  return squeeze(pairs);
}

function unpackActions(data: string, ticks: number): Uint8Array {
  const pairs = unsqueeze(data, Math.ceil(ticks / 2));
  const actions = new Uint8Array(ticks);
  for (let tick = 0; tick < ticks; tick++) {
    actions[tick] = (pairs[tick >> 1] >> ((tick & 1) * 4)) & 15;
    if (actions[tick] >= ACTIONS.length) throw new Error(`tick ${tick} has no action`);
  }
  return actions;
}

function unpackNotes(notes: Contents['notes']): Note[] {
  if (!notes) return [];
  const text = strFromU8(unsqueeze(notes.data, notes.bytes));
  const { data, problem } = checkShape(notesSchema, parseJson(text, MOST_VALUES_IN_NOTES));
  if (!data) throw new Error(`in its notes, ${problem}`);
  return data;
}

function checkLength(ticks: number): void {
  if (ticks > MAX_REPLAY_TICKS) throw new ReplayError(`a replay holds at most ${MAX_REPLAY_TICKS} ticks`);
}

/** The text of a replay file. It holds the recording's notes if it has any. */
export function writeReplay(recording: Recording, { hideSeed = false } = {}): string {
  checkLength(recording.actions.length);
  const { result, actions, chance, notes } = hideSeed ? withoutSeed(recording) : recording;
  const pack = (bytes: Uint8Array) => ({ bytes: bytes.length, data: squeeze(bytes) });
  const contents = {
    result,
    actions: packActions(actions),
    chance: chance && pack(chance),
    notes: notes.length > 0 ? pack(strToU8(JSON.stringify(notes))) : undefined,
  };
  const file = { format: FORMAT, version: VERSION, ...contents, checksum: checksumOf(contents) };
  return `${JSON.stringify(file, null, 2)}\n`;
}

function whyNotJson(text: string): string {
  if (/^\s*<(!doctype|html)/i.test(text)) return 'it is a web page that holds no whole replay';
  const isDamaged = /^\s*\{/.test(text) && text.includes(FORMAT);
  return `${isDamaged ? 'it is cut short or damaged' : 'it is not a gridsoccer replay'} (not valid JSON)`;
}

function parseFile(text: string): Contents {
  if (text.length > MAX_REPLAY_BYTES) throw new ReplayError(`it is larger than ${MAX_REPLAY_BYTES / 1e6} MB`);
  if (text.trim() === '') throw new ReplayError('it is empty');
  const json = parseJson(text) as { format?: unknown; version?: unknown } | null | undefined;
  if (json === undefined) {
    const embedded = embeddedReplay(text);
    if (embedded !== undefined) return parseFile(embedded);
    throw new ReplayError(whyNotJson(text));
  }
  if (json?.format !== FORMAT) throw new ReplayError('it is not a gridsoccer replay');
  if (!VERSIONS.includes(json.version)) {
    const found = describeValue(json.version);
    throw new ReplayError(
      `its format is version ${found}, and this gridsoccer reads versions 1 to ${VERSION}`,
    );
  }
  const { data, problem } = checkShape(fileSchema, json);
  if (!data) throw new ReplayError(`it was edited or damaged (${problem})`);
  if ((data.result.seed === undefined) === (data.chance === undefined))
    throw new ReplayError('it was edited or damaged (it needs one of result.seed and chance)');
  checkLength(data.result.ticks);
  if (data.checksum !== checksumOf(data))
    throw new ReplayError('it was edited or damaged (its checksum does not match)');
  return data;
}

function checkEnding(playback: Playback): void {
  const { west, east, winner, ending, fault } = playback.result;
  const game = playback.gameAt(playback.ticks);
  const outcome = fault ? { winner: otherSide(fault.side), ending: 'forfeit' } : game.result;
  const sameScore = game.score.west === west.score && game.score.east === east.score;
  if (!sameScore || outcome?.winner !== winner || outcome.ending !== ending) {
    throw new Error('its actions do not lead to its result');
  }
}

/** Opens the text of a replay file, or of a page that holds one, or throws a `ReplayError`. */
export function readReplay(text: string): Playback {
  const { result, actions, chance, notes } = parseFile(text);
  try {
    const playback = new Playback({
      result: { ...result, ...z.object(outcomeShape).parse(result) } as GameResult,
      actions: unpackActions(actions, result.ticks),
      notes: unpackNotes(notes),
      ...(chance && { chance: unsqueeze(chance.data, chance.bytes) }),
    });
    checkEnding(playback);
    return playback;
  } catch (error) {
    throw new ReplayError(`it was edited or damaged (${(error as Error).message})`);
  }
}
