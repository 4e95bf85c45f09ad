// What a worker returns for a batch. It holds only what the run cannot know from its own jobs.
import * as z from 'zod/mini';
import { notesSchema, outcomeShape, wholeNumber } from '../formats/shapes.ts';
import { ACTIONS } from '../game/directions.ts';
import { RULE_SETS } from '../game/game-settings.ts';
import { keepsActions, NO_ACTIONS, type Recording } from '../game/match.ts';
import { Count, MapLayer, zonesOf } from '../game/measures/counts.ts';
import { Charged } from '../game/measures/lapses.ts';
import { contradictionOf, resultOf } from '../game/result.ts';
import { type Job, namesIn } from '../judge/job.ts';
import { Malformed, parsed } from './malformed.ts';

// One pass, because maps hold thousands of numbers for each game.
const numbers = z.custom<readonly number[]>((value) => Array.isArray(value) && value.every(Number.isFinite));
const { winner, ending, fault, gameOverFaults } = outcomeShape;
const extrasSchema = z.object({
  fault,
  gameOverFaults,
  /** In base64. */
  actions: z.optional(z.string()),
  notes: z.optional(z.readonly(notesSchema)),
  measures: z.optional(z.object({ counts: numbers, charged: numbers, maps: z.optional(numbers) })),
});
const count = wholeNumber(0);
/** The seed, west's score, east's score, the winner, the ending, the ticks, and whatever else there is. */
const gameSchema = z.tuple([count, count, count, winner, ending, count, z.nullable(extrasSchema)]);
const answerSchema = z.object({
  /** The worker's id, and how long it played. */
  worker: z.string(),
  ms: z.number().check(z.gte(0)),
  /** The first games of the batch. */
  games: z.array(gameSchema),
});

export type Answer = z.infer<typeof answerSchema>;
type AnsweredGame = z.infer<typeof gameSchema>;

export function writeGame({ result, actions, notes, measures }: Recording): AnsweredGame {
  const extras = {
    fault: result.fault,
    gameOverFaults: result.gameOverFaults,
    actions: actions.length > 0 ? Buffer.from(actions).toString('base64') : undefined,
    notes: notes.length > 0 ? notes : undefined,
    measures,
  };
  const { seed, west, east, ticks } = result;
  const hasExtras = Object.values(extras).some(Boolean);
  return [seed, west.score, east.score, result.winner, result.ending, ticks, hasExtras ? extras : null];
}

function problemWithRecord(job: Job, { result, actions, measures }: Recording): string | undefined {
  if (actions.length !== (keepsActions(job.keep) ? result.ticks : 0)) return 'its actions are not its ticks';
  if (actions.length > 0 && actions.some((code) => code >= ACTIONS.length)) return 'an action is unknown';
  if (!job.measure) return measures && 'it was not to be measured';
  const { columns, rows } = zonesOf(RULE_SETS[job.rules].field);
  const zones = job.measure === 'maps' ? 2 * MapLayer.PerSide * columns * rows : undefined;
  const isWhole =
    measures?.counts.length === 2 * Count.PerSide &&
    measures.charged.length === 2 * Charged.PerSide &&
    measures.maps?.length === zones;
  return isWhole ? undefined : 'its measures are not whole';
}

const NO_NOTES: Recording['notes'] = [];

function readGame(job: Job, [seed, west, east, winner, ending, ticks, extras]: AnsweredGame): Recording {
  const { fault, gameOverFaults, actions, notes = NO_NOTES, measures } = extras ?? {};
  const outcome = { score: { west, east }, winner, ending, ticks, fault, gameOverFaults };
  const recording = {
    result: resultOf(job, namesIn(job), job.params, outcome),
    actions: actions ? new Uint8Array(Buffer.from(actions, 'base64')) : NO_ACTIONS,
    notes,
    ...(measures && { measures }),
  };
  const problem =
    seed === job.seed
      ? (contradictionOf(outcome, job) ?? problemWithRecord(job, recording))
      : 'it has another seed';
  if (problem) throw new Malformed(`in the game with seed ${job.seed}, ${problem}`);
  return recording;
}

/** Throws a `Malformed`. */
export function readAnswer(value: unknown, jobs: readonly Job[]) {
  const { games, ...rest } = parsed(answerSchema, value);
  if (games.length > jobs.length || games.length === 0)
    throw new Malformed(`it has ${games.length} games for a batch of ${jobs.length}`);
  return { ...rest, recordings: games.map((game, index) => readGame(jobs[index], game)) };
}
