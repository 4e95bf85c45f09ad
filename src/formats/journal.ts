// The lines of the journal. docs/tournament.md describes them.
import * as z from 'zod/mini';
import { contradictionOf } from '../game/result.ts';
import { outcomeShape, settingsShape, wholeNumber } from './shapes.ts';

/** Its name in a results folder. */
export const JOURNAL = 'journal.jsonl';
export const FORMATS = { tournament: 'gridsoccer-tournament', grading: 'gridsoccer-grading' } as const;
export type JournalKind = keyof typeof FORMATS;
/** Version 2 is for Swiss tournaments alone, so that a round robin still opens in a release that reads only 1. */
export const VERSIONS = [1, 2] as const;

const limit = wholeNumber(1);

export const headerSchema = z.object({
  format: z.enum(FORMATS),
  version: z.literal(VERSIONS),
  schedule: z.optional(z.literal('swiss')),
  ...settingsShape,
  limits: z.object({ turnMs: limit, loadMs: limit, averageMs: limit, memoryMb: limit }),
});

const gameSchema = z.object({
  type: z.literal('game'),
  /** The entries' keys. */
  west: z.string(),
  east: z.string(),
  /** Which of their pairs of games, from 0. */
  pair: wholeNumber(0),
  seed: settingsShape.seed,
  score: z.object({ west: wholeNumber(0), east: wholeNumber(0) }),
  ...outcomeShape,
  /** Set if it may have shared its teams' processes with other games. */
  batched: z.optional(z.literal(true)),
});

const rulingSchema = z.object({
  type: z.enum(['disqualify', 'clear']),
  id: z.string(),
  /** The entry's key when the ruling was made. */
  key: z.string(),
  /** Its path from the results folder, by which it is still known if a namesake's arrival changes its id. */
  path: z.string(),
});

/** How many games each pairing has, from here on. */
const lengthSchema = z.object({ type: z.literal('length'), games: wholeNumber(2).check(z.multipleOf(2)) });

/** How many rounds a Swiss tournament has, from here on. */
const roundsSchema = z.object({ type: z.literal('rounds'), rounds: wholeNumber(1) });

/** A round's draw, which is written before its games. It names entries by their keys. */
const roundSchema = z.object({
  type: z.literal('round'),
  number: wholeNumber(1),
  pairings: z.array(z.tuple([z.string(), z.string()])),
  byes: z.array(z.string()),
});

export const recordSchema = z.discriminatedUnion('type', [
  gameSchema,
  rulingSchema,
  lengthSchema,
  roundsSchema,
  roundSchema,
]);

export type Header = z.infer<typeof headerSchema>;
export type GameRecord = z.infer<typeof gameSchema>;
export type Ruling = z.infer<typeof rulingSchema>;
export type RoundRecord = z.infer<typeof roundSchema>;
export type JournalRecord = z.infer<typeof recordSchema>;

export const versionFor = ({ schedule }: Pick<Header, 'schedule'>): Header['version'] => (schedule ? 2 : 1);

/** Why this line cannot be true, if it cannot. */
export function contradictionIn(
  record: JournalRecord | undefined,
  { points, schedule }: Header,
): string | undefined {
  if (!schedule && (record?.type === 'round' || record?.type === 'rounds'))
    return 'only a Swiss tournament has rounds';
  return record?.type === 'game' ? contradictionOf(record, { points }) : undefined;
}
