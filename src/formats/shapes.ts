// The shapes of results and notes, for everything that reads them from a file or another process.
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { MAX_SEED } from '../game/chance.ts';
import { COLORS, FARTHEST_COORDINATE, HOTTEST, type Note } from '../game/notebook.ts';
import { MAX_POINTS, RULES } from '../game/options.ts';
import { PARAM_NAME } from '../game/params.ts';
import type { GameResult } from '../game/result.ts';
import { SIDES } from '../game/team.ts';
import { printable, printableLines } from '../game/text.ts';
import { faultSchema, storedFaultSchema } from './fault.ts';

const MESSAGES = { error: english().localeError };

export const wholeNumber = (least: number, most = Number.MAX_SAFE_INTEGER) =>
  z.int().check(z.gte(least), z.lte(most));

export const printableLine = z
  .string()
  .check(z.refine((text) => text === printable(text), 'holds control characters'));
const lines = z.string().check(z.refine((text) => text === printableLines(text), 'holds control characters'));
const side = z.enum(SIDES);
export const valuesSchema = z.record(
  z.string().check(z.regex(PARAM_NAME)),
  z.union([z.number(), z.boolean(), printableLine]),
);
const team = z.object({ name: printableLine, score: wholeNumber(0), params: z.optional(valuesSchema) });

export const settingsShape = {
  rules: z.enum(RULES),
  kickerFollows: z.boolean(),
  seed: wholeNumber(0, MAX_SEED),
  points: wholeNumber(1, MAX_POINTS),
};

export const outcomeShape = {
  winner: z.nullable(side),
  ending: z.enum(['points', 'stalemate', 'tick-limit', 'forfeit']),
  ticks: wholeNumber(0),
  fault: z.optional(faultSchema),
  gameOverFaults: z.optional(z.readonly(z.array(faultSchema))),
};

export const turnSchema = z.object({ side, player: z.literal([1, 2, 3, 4]) });
const span = z.union([z.int(), z.tuple([z.int(), z.int()])]);
const area = z.object({ x: span, y: span });
const placements = z.optional(z.array(z.union([area, z.enum(['kick-off', 'bench'])])));
/** Whether the rules can hold it is checked when its game is set up. */
export const scenarioSchema = z.object({
  name: z.optional(printableLine),
  ball: z.optional(area),
  west: placements,
  east: placements,
  turn: z.optional(turnSchema),
  tickLimit: z.optional(z.int()),
});

/** As a replay holds it: perhaps with no seed, and with its faults not yet migrated. */
export const storedResultSchema: z.ZodMiniType<Omit<GameResult, 'seed'> & { seed?: number }> = z.object({
  ...settingsShape,
  scenario: z.optional(scenarioSchema),
  west: team,
  east: team,
  ...outcomeShape,
  seed: z.optional(settingsShape.seed),
  fault: z.optional(storedFaultSchema),
  gameOverFaults: z.optional(z.readonly(z.array(storedFaultSchema))),
});

const coordinate = wholeNumber(-FARTHEST_COORDINATE, FARTHEST_COORDINATE);
const square = z.object({ x: coordinate, y: coordinate });
const color = z.optional(z.enum(COLORS));
// One pass, because heat maps hold millions of numbers in all.
const cells = z.custom<number[]>(
  (value) =>
    Array.isArray(value) &&
    value.length % 3 === 0 &&
    value.every((cell, index) => Number.isInteger(cell) && (index % 3 < 2 || (cell > 0 && cell <= HOTTEST))),
);
const mark = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('square'), at: square, color }),
  z.object({ kind: z.literal('line'), from: square, to: square, color }),
  z.object({ kind: z.literal('label'), at: square, text: printableLine, color }),
  z.object({ kind: z.literal('heat'), cells, color }),
]);

export const notesSchema: z.ZodMiniType<Note[]> = z.array(
  z.object({ side, tick: wholeNumber(0), log: z.array(lines), marks: z.array(mark) }),
);

/** The data if it fits, or else the first thing wrong with it, and where. */
export function checkShape<Shape>(
  schema: z.ZodMiniType<Shape>,
  value: unknown,
): { data: Shape; problem?: undefined } | { data?: undefined; problem: string } {
  const { data, error } = schema.safeParse(value, MESSAGES);
  if (!error) return { data: data as Shape };
  const [{ path, message }] = error.issues;
  return { problem: printable(path.length > 0 ? `${path.join('.')}: ${message}` : message) };
}
