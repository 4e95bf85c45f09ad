import type { PackedTeam } from '../pack/team-code.ts';
import { withValues } from '../run/params.ts';
import { type RunTuningOptions, runTuning, type TuningReport } from '../tune/run.ts';
import { TUNE } from './operations.ts';
import type { OptionsOf } from './schema.ts';
import { type OperationCaller, type Participant, setUp, type TeamReference } from './setup.ts';

export interface TuneRun extends TuningReport {
  readonly team: PackedTeam;
  /** The team, and then its opponents. */
  readonly participants: readonly Participant[];
}

/** Searches the first team's parameters against the others. Rejects with the signal's reason if it is stopped. */
export async function tuneTeam(
  sources: readonly TeamReference[],
  {
    start,
    only,
    ...options
  }: Omit<OptionsOf<typeof TUNE>, 'against'> & Pick<RunTuningOptions, 'isTemporary' | 'onStage'>,
  caller: OperationCaller,
): Promise<TuneRun> {
  const { participants, teams, newRunner } = await setUp(TUNE, sources, options, caller);
  const team = withValues(teams[0], start);
  const terms = { ...options, only: only === undefined ? only : [only].flat(), onNotice: caller.notice };
  return { ...(await runTuning(team, teams.slice(1), terms, newRunner())), team, participants };
}
