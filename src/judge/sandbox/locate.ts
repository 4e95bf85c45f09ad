// Plays a game again with the team that failed traced, to find the line at fault.
import type { Driver } from '../../game/driver.ts';
import { Match } from '../../game/match.ts';
import { type Drivers, proceed } from '../../game/play.ts';
import { otherSide } from '../../game/team.ts';
import { namesIn } from '../job.ts';
import { limitOn } from '../limits.ts';
import { finishesWithin } from './deadline.ts';
import type { LocateTask, SharedReport } from './messages.ts';
import type { SharedTeams } from './teams.ts';

const REPORT_EVERY_MS = 100;

function recordedDriver(match: Match, actions: Uint8Array): Driver {
  return { create() {}, hook() {}, act: () => actions[match.game.ticks] };
}

export function* locateFault(
  { job, fault, actions }: LocateTask,
  teams: SharedTeams,
): Generator<SharedReport> {
  const { side, tick } = fault;
  const other = otherSide(side);
  const traced = teams.traced(job[side].id);
  const match = new Match(job, namesIn(job), job.keep);
  const opponent =
    actions === undefined
      ? teams.driverFor(job, other)
      : recordedDriver(match, Buffer.from(actions, 'base64'));
  const drivers = { [side]: traced.driver, [other]: opponent } as Drivers;

  // These calls are known to end.
  for (let reportedAt = performance.now(); match.game.ticks < tick && !match.over; ) {
    proceed(match, drivers, 1);
    if (performance.now() - reportedAt < REPORT_EVERY_MS) continue;
    reportedAt = performance.now();
    match.drain();
    yield {};
  }

  let hung = false;
  while (match.game.ticks === tick && !match.over && !match.fault && !hung) {
    const limitMs = job[match.sideDue].limits[limitOn(match.callDue)];
    hung = !finishesWithin(limitMs, () => proceed(match, drivers, 1));
    yield {};
  }

  const repeated = hung
    ? fault.kind === 'timeout' && match.sideDue === side
    : match.fault?.kind === fault.kind;
  if (!repeated) return yield { done: true };
  // A call that was stopped has had no chance to hand over its notes.
  const notebook = hung ? match.notebooks?.[side] : undefined;
  if (notebook) traced.driver.copyNotes(notebook);
  const page = notebook?.turnPage();
  yield {
    done: true,
    failure: traced.explain(fault),
    notes: page && [{ side, tick, ...page }],
  };
}
