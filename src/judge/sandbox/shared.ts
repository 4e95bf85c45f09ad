// The inside of a shared process, which holds many teams and does one task at a time.
import { TeamFault } from '../../game/fault.ts';
import { finishesWithin } from './deadline.ts';
import { playGames } from './games.ts';
import { locateFault } from './locate.ts';
import { holdsMoreThan } from './memory.ts';
import type { NameTask, SharedReport, SharedRequest, Task } from './messages.ts';
import { SharedTeams } from './teams.ts';

function loadTeam({ id, limits }: NameTask, teams: SharedTeams): SharedReport {
  let outcome: SharedReport = { trouble: 'time' };
  finishesWithin(limits.loadMs, () => {
    try {
      outcome = { info: teams.newDriver(id).teamInfo() };
    } catch (error) {
      if (!(error instanceof TeamFault)) throw error;
      outcome = { failure: error.failure };
    }
  });
  if (holdsMoreThan(limits.memoryMb)) return { trouble: 'memory' };
  const { failure } = outcome;
  if (failure?.kind !== 'crash' || teams.code.get(id)?.kind !== 'script') return outcome;

  const traced = teams.traced(id);
  finishesWithin(limits.loadMs, () => {
    try {
      traced.driver.teamInfo();
    } catch {
      outcome = { failure: traced.explain(failure) };
    }
  });
  return outcome;
}

function reportsOn(task: Task, teams: SharedTeams): Iterable<SharedReport> {
  if (task.kind === 'play') return playGames(task.jobs, teams);
  return task.kind === 'name' ? [{ ...loadTeam(task, teams), done: true }] : locateFault(task, teams);
}

/** Returns the handler of the judge's requests. */
export function serveShared(memoryMb: number, send: (line: string) => void): (line: string) => void {
  const teams = new SharedTeams(memoryMb);
  return (line) => {
    const request: SharedRequest = JSON.parse(line);
    for (const [id, code] of request.teams) teams.code.set(id, code);
    for (const report of reportsOn(request.task, teams)) send(JSON.stringify(report));
  };
}
