// A fault as files and other processes hold it.
import * as z from 'zod/mini';
import {
  FAULT_CAUSES,
  FAULT_KINDS,
  type Failure,
  type Fault,
  faultOf,
  LIMIT_NAMES,
  type SourcePlace,
} from '../game/fault.ts';
import { SIDES } from '../game/team.ts';
import { printableLines } from '../game/text.ts';

const text = z.optional(z.string());
const fromOne = z.optional(z.int().check(z.gte(1)));
const kind = z.enum(FAULT_KINDS);
const placeShape = { file: text, line: fromOne, column: fromOne, function: text, lineInFunction: fromOne };
const placeSchema = z.object(placeShape);

const detailsShape = {
  limit: z.optional(
    z.object({ name: z.enum(LIMIT_NAMES), value: z.number(), cutShort: z.optional(z.literal(true)) }),
  ),
  ...placeShape,
  cause: z.optional(z.enum(FAULT_CAUSES)),
  call: text,
  error: text,
  words: text,
  note: text,
  hint: text,
  callers: z.optional(z.readonly(z.array(placeSchema))),
};

/** Exactly what was stored, in the order on which replays' checksums depend. */
export const storedFaultSchema = z.object({
  side: z.enum(SIDES),
  kind,
  tick: z.int().check(z.gte(0)),
  message: z.string().check(z.refine((lines) => lines === printableLines(lines), 'holds control characters')),
  ...detailsShape,
});

const OLD_PLACE = /^(.+?):([1-9]\d{0,8})(?::([1-9]\d{0,8}))?(?:: |$)/;

function splitOldPlace(text: string): [SourcePlace | undefined, string] {
  const [whole, file, line, column] = OLD_PLACE.exec(text) ?? [];
  if (!whole) return [undefined, text];
  return [{ file, line: Number(line), column: Number(column) || undefined }, text.slice(whole.length)];
}

function readOldReason(kind: Failure['kind'], reason: string): Partial<Failure> {
  const [, call, ms, ending] =
    (kind === 'timeout' && /^(\w+) took more than (\d+) ms(.*)$/.exec(reason)) || [];
  if (ending === ' on average') return { limit: { name: 'averageMs', value: Number(ms) } };
  if (call) {
    const limit = { value: Number(ms), ...(ending ? { cutShort: true as const } : undefined) };
    return call === 'loading'
      ? { limit: { name: 'loadMs', ...limit }, call: 'create' }
      : { limit: { name: 'turnMs', ...limit }, call };
  }
  const [, mb] = (kind === 'memory' && /^used more than (\d+) MB of memory$/.exec(reason)) || [];
  if (mb) return { limit: { name: 'memoryMb', value: Number(mb) } };
  const [, error, words] = /^(\w{1,100}): (.+)$/s.exec(reason) ?? [];
  return error ? { error, words } : { words: reason };
}

/** Early formats kept only a message. Its record is worded exactly as it was. */
function failureInOldMessage({ kind, message }: Fault): Failure {
  const [first, ...trail] = message.split('\n  called from ');
  const [place, reason] = splitOldPlace(first);
  const callers = trail.map((caller) => splitOldPlace(caller)[0] ?? { function: caller });
  const failure = { kind, ...place, ...readOldReason(kind, reason), callers };
  const isExact = faultOf({ ...failure, side: 'west', tick: 0 }).message === message;
  return isExact ? failure : { kind, words: message };
}

/** The record of a stored fault of any version. */
export function migrateFault(stored: Fault): Fault {
  const isRecord = (stored.cause ?? stored.limit ?? stored.error ?? stored.words) !== undefined;
  return faultOf(isRecord ? stored : { ...stored, ...failureInOldMessage(stored) });
}

export const faultSchema = z.pipe(storedFaultSchema, z.transform(migrateFault));
