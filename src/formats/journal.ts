// The formats of the journals. docs/tournament.md and docs/tuning.md describe them.
import * as z from 'zod/mini';
import { contradictionOf, type GameOutcome, type GameResult } from '../game/result.ts';
import { outcomeShape, settingsShape, valuesSchema, wholeNumber } from './shapes.ts';

/** What `files/log.ts` needs to know of a format. */
export interface LogFormat<Header, Line> {
  readonly format: string;
  /** What it is the journal of, for messages. */
  readonly name: string;
  /** The one that is written. All from 1 are read. */
  readonly version: number;
  readonly headerSchema: z.ZodMiniType<Header>;
  /** Of every version. It makes a record of a fault that has only a message. */
  readonly recordSchema: z.ZodMiniType<Line>;
  /** Why this line cannot be true, if it cannot. */
  readonly contradictionIn?: (record: Line, header: Header) => string | undefined;
  /** What a record of an earlier version is now. */
  readonly migrate: (record: Line) => Line;
  /** If not, a damaged line stops the run. */
  readonly skipsDamagedLines?: boolean;
}

/** Its name in a results folder. */
export const JOURNAL = 'journal.jsonl';

const limit = wholeNumber(1);
const termsShape = {
  ...settingsShape,
  limits: z.object({ turnMs: limit, loadMs: limit, averageMs: limit, memoryMb: limit }),
};
const headerSchema = z.object({ schedule: z.optional(z.literal('swiss')), ...termsShape });

const playedShape = { score: z.object({ west: wholeNumber(0), east: wholeNumber(0) }), ...outcomeShape };

/** The part of a result that a journal keeps. `resultOf` is its inverse. */
export function gameOutcomeOf({
  west,
  east,
  winner,
  ending,
  ticks,
  fault,
  gameOverFaults,
}: GameResult): GameOutcome {
  return { score: { west: west.score, east: east.score }, winner, ending, ticks, fault, gameOverFaults };
}

const gameSchema = z.object({
  type: z.literal('game'),
  /** The entries' keys. */
  west: z.string(),
  east: z.string(),
  /** Which of their pairs of games, from 0. */
  pair: wholeNumber(0),
  seed: settingsShape.seed,
  ...playedShape,
});

/** A result that no longer counts. It is kept for whoever disputes the change. */
const annulledSchema = z.extend(gameSchema, { type: z.literal('annulled') });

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

const recordSchema = z.discriminatedUnion('type', [
  gameSchema,
  annulledSchema,
  rulingSchema,
  lengthSchema,
  roundsSchema,
  roundSchema,
]);

export type JournalHeader = z.infer<typeof headerSchema>;
export type GameRecord = z.infer<typeof gameSchema>;
export type Ruling = z.infer<typeof rulingSchema>;
export type RoundRecord = z.infer<typeof roundSchema>;
export type JournalRecord = z.infer<typeof recordSchema>;

/** Earlier versions cut a limit short for timeouts against other teams, so the forfeit may be undeserved. */
const isInDoubt = ({ fault }: GameOutcome) => fault?.limit?.cutShort === true;

const classJournal = (name: string, version: number): LogFormat<JournalHeader, JournalRecord> => ({
  format: `gridsoccer-${name}`,
  name,
  version,
  headerSchema,
  recordSchema,
  contradictionIn(record, { points, schedule }) {
    if (!schedule && (record.type === 'round' || record.type === 'rounds'))
      return 'only a Swiss tournament has rounds';
    return record.type === 'game' ? contradictionOf(record, { points }) : undefined;
  },
  migrate: (record) =>
    record.type === 'game' && isInDoubt(record) ? { ...record, type: 'annulled' } : record,
});

export const CLASS_JOURNALS = {
  tournament: classJournal('tournament', 3),
  grading: classJournal('grading', 2),
};
export type JournalKind = keyof typeof CLASS_JOURNALS;

/** All that a pair's results depend on, besides what is in its own line. */
const tuningHeaderSchema = z.object({
  ...termsShape,
  /** The hashes of the teams' files. */
  team: z.string(),
  opponents: z.array(z.object({ hash: z.string(), params: z.optional(valuesSchema) })),
});

const pairSchema = z.object({
  params: valuesSchema,
  /** Its place in the list of opponents, from 0. */
  opponent: wholeNumber(0),
  seed: settingsShape.seed,
  /** With the team as west, and as east. */
  games: z.tuple([z.object(playedShape), z.object(playedShape)]),
  annulled: z.optional(z.literal(true)),
});

export type TuningHeader = z.infer<typeof tuningHeaderSchema>;
export type PairRecord = z.infer<typeof pairSchema>;

export const TUNING_JOURNAL: LogFormat<TuningHeader, PairRecord> = {
  format: 'gridsoccer-tuning',
  name: 'tune',
  version: 2,
  headerSchema: tuningHeaderSchema,
  recordSchema: pairSchema,
  migrate: (pair) => (pair.games.some(isInDoubt) ? { ...pair, annulled: true } : pair),
  // Version 1 left torn lines in the middle. No ruling can be lost with one.
  skipsDamagedLines: true,
};
