// From what was asked for to a rubric and its opponents.
import { LoadError, UsageError } from '../common/errors.ts';
import { withPlayerValues } from '../entries/params.ts';
import { settleLimits } from '../judge/limits.ts';
import type { ClassOptions } from '../results/class-run.ts';
import { loadTeam } from '../run/load.ts';
import type { Opponent } from './assessment.ts';
import { checkpointsOf, quickRubric, type Rubric } from './rubric.ts';

/** `api/operations.ts` describes them. */
export interface GradingOptions extends ClassOptions {
  readonly rubric?: string;
  readonly against?: string | readonly string[];
  readonly games?: number;
}

export async function rubricFor({ rubric, against }: GradingOptions): Promise<Rubric> {
  if (rubric !== undefined) return (await import('./rubric-file.ts')).readRubric(rubric);
  if (against?.length) return quickRubric([...new Set([against].flat())]);
  throw new UsageError(
    'give --against with some opponents, or --rubric. `gridsoccer new rubric.yml` writes an example.',
  );
}

const given = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;

/** The options, with the rubric's settings and limits where they give none. */
export function underRubric(asked: GradingOptions, rubric: Rubric): GradingOptions {
  const { rules, kickerFollows, points, seed } = rubric;
  const limits = settleLimits({ ...rubric.limits, ...given(asked.limits ?? {}) });
  const options = { rules, kickerFollows, points, seed, ...given(asked), limits };
  if (options.kickerFollows && options.rules === 'classic')
    throw new UsageError('kickerFollows is an option of the tcl rules, and cannot go with the classic rules');
  return options;
}

export async function loadOpponents(
  rubric: Rubric,
  { limits, games, params }: GradingOptions,
): Promise<Opponent[]> {
  const opponents: Opponent[] = [];
  for (const criterion of rubric.criteria) {
    const { opponent: id, place } = criterion;
    const team = await loadTeam(criterion.source, { limits }).catch((error) => {
      throw place && error instanceof LoadError ? new LoadError(`${place}: ${error.message}`, error) : error;
    });
    // The key leaves out a file's name, so that its games still count when it is moved.
    const key = `opponent ${team.hash.slice(0, 16)}`;
    const opponent = { id, key, team, criterion, checkpoints: checkpointsOf(rubric, criterion, games) };
    opponents.push(withPlayerValues(opponent, [params?.[id]]));
  }
  return opponents;
}

/** The options without the values that are an opponent's. */
export function forEntries(options: GradingOptions, opponents: readonly Opponent[]): GradingOptions {
  const isOfEntry = ([name]: [string, unknown]) => !opponents.some(({ id }) => id === name);
  return { ...options, params: Object.fromEntries(Object.entries(options.params ?? {}).filter(isOfEntry)) };
}
