import { cannotLoad, LoadError } from '../common/errors.ts';
import { TeamFault } from '../game/result.ts';
import { tidyName } from '../game/text.ts';
import { playsInProcess } from '../judge/job.ts';
import type { JudgeOptions } from '../judge/judge.ts';
import { settleLimits } from '../judge/limits.ts';
import { ProcessDriver } from '../judge/separate/process-driver.ts';
import { programFor } from '../judge/separate/programs.ts';
import { packTeam } from '../pack/pack.ts';
import { excerptFor } from '../pack/program/files.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { createDriver } from '../runtime/drivers.ts';

async function askName(team: PackedTeam, options: JudgeOptions): Promise<string> {
  const limits = settleLimits(options.limits);
  if (playsInProcess(team, options.trust ?? false))
    return createDriver(team, true, limits.memoryMb).teamName();
  const driver = new ProcessDriver(programFor(team, limits), limits);
  try {
    await driver.start();
    return await driver.teamName();
  } finally {
    await driver.close();
  }
}

/** Runs a packed team's top-level code under the judge, to learn its name. Throws a `LoadError`. */
export async function introduce(team: PackedTeam, options: JudgeOptions = {}): Promise<PackedTeam> {
  try {
    return { ...team, name: tidyName(await askName(team, options), team.name) };
  } catch (error) {
    if (!(error instanceof TeamFault)) throw error;
    // Rule 98 covers loading too: such a team enters, and forfeits its games.
    if (error.kind === 'timeout' || error.kind === 'memory') return team;
    const excerpt = team.code.kind === 'program' ? excerptFor(team.code, error.message) : undefined;
    throw new LoadError(error.message, { excerpt, violation: error.kind === 'violation' });
  }
}

/** Takes a built-in team's id or a path. Throws a `LoadError` that names the team and the cause. */
export async function loadTeam(idOrPath: string, options: JudgeOptions = {}): Promise<PackedTeam> {
  try {
    return await introduce(await packTeam(idOrPath), options);
  } catch (error) {
    throw cannotLoad(idOrPath, error);
  }
}

/** Loads teams side by side. If several fail, the error is that of the first in the list. */
export async function loadTeams(
  idsOrPaths: readonly string[],
  options: JudgeOptions = {},
): Promise<PackedTeam[]> {
  const outcomes = await Promise.allSettled(idsOrPaths.map((idOrPath) => loadTeam(idOrPath, options)));
  return outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
}
