import { BatchMismatch } from '../judge/batched/batches.ts';
import type { PackedTeam } from '../pack/team-code.ts';

/** Does a run, and does it again whenever a team turns out to need a process for each game. */
export async function repeatingAfterMismatch<Value>(
  teams: readonly PackedTeam[],
  run: (mismatched: readonly PackedTeam[]) => Promise<Value>,
): Promise<Value> {
  for (let mismatched: PackedTeam[] = []; ; ) {
    try {
      return await run(mismatched);
    } catch (error) {
      if (!(error instanceof BatchMismatch)) throw error;
      mismatched = teams.filter(({ id }) => id === error.teamId);
      for (const team of mismatched) team.alone = true;
    }
  }
}
