// A batch of games as the data of one BullMQ job. Most of its games differ only in their seeds.
import * as z from 'zod/mini';
import {
  printableLine,
  scenarioSchema,
  settingsShape,
  turnSchema,
  valuesSchema,
  wholeNumber,
} from '../formats/shapes.ts';
import { MAX_SEED } from '../game/chance.ts';
import { Game } from '../game/game.ts';
import { MOST_GAMES_IN_BATCH } from '../judge/batched/batches.ts';
import type { Job, JobTeam } from '../judge/job.ts';
import { LIMIT_RANGES } from '../judge/limits.ts';
import { Malformed, parsed } from './malformed.ts';

const team = z.strictObject({
  id: z.string().check(z.regex(/^[\da-f]{64}$/)),
  name: printableLine,
  limits: z.strictObject({
    turnMs: wholeNumber(...LIMIT_RANGES.turnMs),
    loadMs: wholeNumber(...LIMIT_RANGES.loadMs),
    averageMs: wholeNumber(...LIMIT_RANGES.averageMs),
    memoryMb: wholeNumber(...LIMIT_RANGES.memoryMb),
    cutShort: z.optional(z.enum(['turnMs', 'loadMs'])),
    timeoutExpected: z.optional(z.literal(true)),
  }),
});
const square = z.object({ x: z.int(), y: z.int() });
const jobSchema: z.ZodMiniType<Job> = z.strictObject({
  ...settingsShape,
  engine: printableLine,
  west: team,
  east: team,
  scenario: z.optional(scenarioSchema),
  position: z.optional(
    z.object({
      ball: square,
      west: z.array(square),
      east: z.array(square),
      turn: turnSchema,
      leader: z.optional(turnSchema.shape.side),
    }),
  ),
  params: z.optional(z.strictObject({ west: z.optional(valuesSchema), east: z.optional(valuesSchema) })),
  keep: z.enum(['result', 'actions', 'notes', 'notes only']),
  measure: z.optional(z.enum(['counts', 'maps'])),
});

const listOf = <Item>(item: z.ZodMiniType<Item>) =>
  z.array(item).check(z.minLength(1), z.maxLength(MOST_GAMES_IN_BATCH));
const batchSchema = z.strictObject({
  /** Jobs that differ in more than their seeds. Their teams' ids are the digests on the server. */
  templates: listOf(jobSchema),
  games: listOf(z.tuple([wholeNumber(0), wholeNumber(0, MAX_SEED)])),
});

export type BatchData = z.infer<typeof batchSchema>;

/** How many of the latest templates a job is compared with. A pair of games takes two. */
const LOOK_BACK = 4;

const isSameTeam = (a: JobTeam, b: JobTeam) => a.id === b.id && a.name === b.name && a.limits === b.limits;

/** Compares objects by identity, which is quick, and at worst costs one more template. */
function differOnlyInSeed(a: Job, b: Job): boolean {
  return (
    isSameTeam(a.west, b.west) &&
    isSameTeam(a.east, b.east) &&
    a.params?.west === b.params?.west &&
    a.params?.east === b.params?.east &&
    a.engine === b.engine &&
    a.rules === b.rules &&
    a.kickerFollows === b.kickerFollows &&
    a.points === b.points &&
    a.scenario === b.scenario &&
    a.position === b.position &&
    a.keep === b.keep &&
    a.measure === b.measure
  );
}

export function writeBatch(jobs: readonly Job[], digestFor: (teamId: string) => string): BatchData {
  const templates: Job[] = [];
  const games = jobs.map((job): [number, number] => {
    for (let index = Math.max(templates.length - LOOK_BACK, 0); index < templates.length; index++)
      if (differOnlyInSeed(job, templates[index])) return [index, job.seed];
    return [templates.push(job) - 1, job.seed];
  });
  const onServer = (each: JobTeam) => ({ ...each, id: digestFor(each.id) });
  return {
    templates: templates.map((job) => ({ ...job, west: onServer(job.west), east: onServer(job.east) })),
    games,
  };
}

/** Throws a `Malformed`. */
export function readBatch(data: unknown): Job[] {
  const { templates, games } = parsed(batchSchema, data);
  try {
    // The constructor throws on a position or a scenario that the rules cannot hold.
    for (const { position, scenario, rules } of templates)
      if (position || scenario) new Game({ rules, position, scenario });
  } catch (error) {
    throw new Malformed((error as Error).message);
  }
  return games.map(([index, seed]) => {
    if (index >= templates.length) throw new Malformed('a game has no template');
    return { ...templates[index], seed };
  });
}
