// Plays one game with each team in a process of its own. That is slow, but leaves no doubt about blame.
import { Match, type Recording } from '../../game/match.ts';
import { advanceUntilWaiting } from '../../game/play.ts';
import type { Side } from '../../game/team.ts';
import type { InProcess } from '../in-process.ts';
import { type CodeById, codeOf, type Job, namesIn } from '../job.ts';
import { limitOn, type TimeLimit } from '../limits.ts';
import type { TeamProcesses } from '../team-process/processes.ts';
import { ProcessDriver } from './process-driver.ts';

/** Where a judge's teams run. */
export interface Hosts {
  readonly inProcess: InProcess;
  readonly processes: TeamProcesses;
  readonly closing: AbortSignal;
}

export interface TimedRecording extends Recording {
  /** Each side's longest calls, by the clock. */
  readonly slowest: Readonly<Record<Side, Record<TimeLimit, number>>>;
}

export async function playSeparately(
  job: Job,
  teams: CodeById,
  { inProcess, processes, closing }: Hosts,
): Promise<TimedRecording> {
  async function driverFor(side: Side) {
    const { id, limits } = job[side];
    if (inProcess.accepts(id, codeOf(teams, id)))
      return inProcess.callersDriver(id) ?? inProcess.driverFor(job, side, teams);
    return new ProcessDriver(await processes.take(job, side, teams), limits);
  }
  const [west, east] = await Promise.all([driverFor('west'), driverFor('east')]);
  const drivers = { west, east };
  const slowest = { west: { loadMs: 0, turnMs: 0 }, east: { loadMs: 0, turnMs: 0 } };
  const match = new Match(job, namesIn(job), job.keep);
  while (!match.over) {
    const { sideDue: side, callDue: call } = match;
    const asked = performance.now();
    const waiting = advanceUntilWaiting(match, drivers, 1);
    try {
      if (waiting) match.answered(await waiting);
      slowest[side][limitOn(call)] = Math.max(slowest[side][limitOn(call)], performance.now() - asked);
    } catch (error) {
      // A process that we have stopped has not failed.
      closing.throwIfAborted();
      match.fail(error);
    }
  }
  await processes.release(
    [west, east].flatMap((driver) => (driver instanceof ProcessDriver ? driver.process : [])),
  );
  return { ...match.recording, slowest };
}
