// Plays a game in a worker. It never yields, so it reports as it goes, and the page times the gaps.

import { DirectDriver, type Driver } from '../../game/driver.ts';
import { type Failure, TeamFault } from '../../game/fault.ts';
import { type Keep, Match } from '../../game/match.ts';
import { advance, type Drivers } from '../../game/play.ts';
import { type Params, SIDES, type Side } from '../../game/team.ts';
import { allowanceMs, DEFAULT_LIMITS, limitOn, tooSlow, tooSlowOnAverage } from '../../judge/limits.ts';
import { builtInTeam } from '../../pack/built-in.ts';
import { type GameReport, type HangSearch, MINE, type StudioFixture, type WorkerReport } from './messages.ts';

const REPORT_EVERY = { calls: 2048, ms: 100 };
/** The two `create` calls have a longer limit than the rest, so the page is told when they begin and end. */
const FIRST_CALL_AFTER_CREATE = 2;

// Taken before the globals go.
export const report: (report: WorkerReport) => void = self.postMessage.bind(self);
export const now = performance.now.bind(performance);

/** A team in one game. Its name may be known only once the game has begun. */
export interface Entrant {
  readonly driver: Driver;
  readonly name: string;
  readonly params?: Params;
  /** Why its top-level code failed, if it did. */
  readonly unloadable?: Failure;
}

/** How a worker runs the editor's team. */
export interface EditorTeam {
  enter(side: Side): Entrant;
  /** How long the page should wait for a call before it ends the worker. */
  hangsAfterMs(call: string): number | undefined;
  /** Set for a slower copy of the team, whose average time says nothing. */
  readonly isInstrumented?: boolean;
  /** From here on, any call may be the one that hung. */
  expectHang?(): void;
}

export const limitMs = (call: string): number => DEFAULT_LIMITS[limitOn(call)];

/** For a team that stops a slow call itself and names the line. The page steps in only if that fails. */
export const lastResortMs = (call: string): number => 3 * limitMs(call);

function enterBuiltIn(id: string): Entrant {
  const team = builtInTeam(id);
  return { name: team.name, driver: new DirectDriver(() => team) };
}

function playOut(
  match: Match,
  drivers: Drivers,
  fixture: StudioFixture,
  mine: EditorTeam,
  { traceFrom = Infinity, hanging }: HangSearch,
): void {
  const minePlays = SIDES.some((side) => fixture[side] === MINE);
  const usedMs = { west: 0, east: 0 };
  let time = now();
  let reportedAt = time;
  for (let call = 0; !match.over; call++) {
    const side = match.sideDue;
    const name = match.callDue;
    if (call === traceFrom) mine.expectHang?.();
    const traced = call >= traceFrom && call < traceFrom + REPORT_EVERY.calls;
    const due =
      call <= FIRST_CALL_AFTER_CREATE ||
      call % REPORT_EVERY.calls === 0 ||
      time - reportedAt > REPORT_EVERY.ms;
    if (traced || due) {
      const limited = traced ? fixture[side] === MINE : minePlays;
      report({ kind: 'calling', call, traced, limitMs: limited ? mine.hangsAfterMs(name) : undefined });
      reportedAt = time = now();
    }

    const slowOnAverage =
      name === 'act' &&
      fixture[side] === MINE &&
      !mine.isInstrumented &&
      usedMs[side] > allowanceMs(DEFAULT_LIMITS, match.game.ticks / 2);
    if (hanging?.includes(call)) match.fail(new TeamFault(tooSlow(name, DEFAULT_LIMITS)));
    else if (slowOnAverage) match.fail(new TeamFault(tooSlowOnAverage(DEFAULT_LIMITS)));
    else advance(match, drivers, 1);

    const startedAt = time;
    time = now();
    if (name !== 'create') usedMs[side] += time - startedAt;
  }
}

export function playFixture(
  fixture: StudioFixture,
  mine: EditorTeam,
  keep: Keep,
  search: HangSearch = {},
): GameReport {
  const [west, east] = SIDES.map((side) =>
    fixture[side] === MINE ? mine.enter(side) : enterBuiltIn(fixture[side]),
  );
  const match = new Match(fixture, { west: '', east: '' }, keep);
  playOut(match, { west: west.driver, east: east.driver }, fixture, mine, search);
  report({ kind: 'idle' });

  const failure = west.unloadable ?? east.unloadable;
  if (failure) return { kind: 'unloadable', failure };
  const { result, ...rest } = match.recording;
  const names = { west: { ...result.west, name: west.name }, east: { ...result.east, name: east.name } };
  const declared = west.params ?? east.params;
  return { kind: 'played', recording: { ...rest, declared, result: { ...result, ...names } } };
}
