// Plays one game with each team in a process of its own. That is slow, but leaves no doubt about blame.
import { Match, type Recording } from '../../game/match.ts';
import { advanceUntilWaiting } from '../../game/play.ts';
import { SIDES, type Side } from '../../game/team.ts';
import { PROFILE, type Profile } from '../../runtime/profile.ts';
import type { InProcess } from '../in-process.ts';
import { type CodeById, codeOf, type Job, namesIn } from '../job.ts';
import { limitOn, type TeamLimits, type TimeLimit } from '../limits.ts';
import type { TeamProcesses } from '../team-process/processes.ts';
import type { TeamProcess } from '../team-process/team-process.ts';
import { ProcessDriver } from './process-driver.ts';

/** Where a judge's teams run. */
export interface Hosts {
  readonly inProcess: InProcess;
  readonly processes: TeamProcesses;
  readonly closing: AbortSignal;
}

/** What a team's process used in one game. */
export interface ProcessUse {
  /** What it was charged for its turns and hooks. */
  readonly chargedMs: number;
  /** Resident, beyond its runtime's own. Only Linux reports it. */
  readonly memoryMb?: number;
  readonly folderMb: number;
  readonly files: number;
  readonly profile?: Profile;
}

export interface TimedRecording extends Recording {
  /** Each side's longest calls, by the clock. */
  readonly slowest: Readonly<Record<Side, Record<TimeLimit, number>>>;
  readonly used: Readonly<Partial<Record<Side, ProcessUse>>>;
}

function useOf({ meter, baseMb, connection: { profile } }: TeamProcess): ProcessUse | undefined {
  if (!meter) return undefined;
  const { residentMb, ...folder } = meter.peak;
  const memoryMb = residentMb > 0 ? Math.max(residentMb - baseMb, 0) : undefined;
  return { chargedMs: meter.totalMs, memoryMb, ...folder, profile };
}

/** The process is then good for that one game. */
async function askToProfile(process: TeamProcess, limits: TeamLimits): Promise<void> {
  process.startMeter(limits);
  await process.ask('create', PROFILE, String);
}

export async function playSeparately(
  job: Job,
  teams: CodeById,
  { inProcess, processes, closing }: Hosts,
  isProfiled = false,
): Promise<TimedRecording> {
  async function driverFor(side: Side) {
    const { id, limits } = job[side];
    if (inProcess.accepts(id, codeOf(teams, id)))
      return inProcess.callersDriver(id) ?? inProcess.driverFor(job, side, teams);
    const process = await processes.take(job, side, teams);
    if (isProfiled) await askToProfile(process, limits);
    return new ProcessDriver(process, limits);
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
  const used: Partial<Record<Side, ProcessUse>> = {};
  for (const side of SIDES) {
    const driver = drivers[side];
    if (driver instanceof ProcessDriver) used[side] = useOf(driver.process);
  }
  await processes.release(
    [west, east].flatMap((driver) => (driver instanceof ProcessDriver ? driver.process : [])),
  );
  return { ...match.recording, slowest, used };
}
