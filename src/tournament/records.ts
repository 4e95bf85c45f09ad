// The lines of the journal. docs/tournament.md describes them.
import * as z from 'zod/mini';
import { otherSide } from '../game/team.ts';
import { outcomeShape, settingsShape, wholeNumber } from '../replay/schema.ts';

export const FORMATS = { tournament: 'gridsoccer-tournament', grading: 'gridsoccer-grading' } as const;
export type JournalKind = keyof typeof FORMATS;
export const VERSION = 1;

const limit = wholeNumber(1);

export const headerSchema = z.object({
  format: z.enum(FORMATS),
  version: z.literal(VERSION),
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

export const recordSchema = z.discriminatedUnion('type', [gameSchema, rulingSchema, lengthSchema]);

export type Header = z.infer<typeof headerSchema>;
export type GameRecord = z.infer<typeof gameSchema>;
export type Ruling = z.infer<typeof rulingSchema>;
export type JournalRecord = z.infer<typeof recordSchema>;

/** Why no game could have ended as this line says, if none could. */
export function contradictionIn(record: JournalRecord | undefined, { points }: Header): string | undefined {
  if (record?.type !== 'game') return undefined;
  const { score, winner, ending, fault } = record;
  const most = Math.max(score.west, score.east);
  if (most > points || Math.min(score.west, score.east) === points)
    return `no game to ${points} has that score`;
  if (ending !== (fault ? 'forfeit' : most === points ? 'points' : 'stalemate'))
    return 'its ending contradicts its score or its fault';
  if (fault) return winner === otherSide(fault.side) ? undefined : 'its winner contradicts its fault';
  const leader = score.west > score.east ? 'west' : 'east';
  return winner === (score.west === score.east ? null : leader)
    ? undefined
    : 'its winner contradicts its score';
}
