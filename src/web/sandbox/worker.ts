// Plays the games of one job. It never yields, so it reports as it goes, and the page listens for silence.

import { Match } from '../../game/match.ts';
import { advance, type Drivers } from '../../game/play.ts';
import { TeamFault } from '../../game/result.ts';
import { allowanceMs, DEFAULT_LIMITS, tooSlow, tooSlowOnAverage } from '../../judge/limits.ts';
import { type Entrant, enterBuiltIn, MyEntrant, type TeamModule } from './entrants.ts';
import { type Fixture, type Job, MINE, type Report } from './messages.ts';
import { prepareRealm } from './realm.ts';

const REPORT_EVERY = { calls: 2048, ms: 100 };
/** The two `create` calls have a longer limit than the rest, so the page is told when they begin and end. */
const FIRST_CALL_AFTER_CREATE = 2;

// Taken before the globals go.
const report: (report: Report) => void = self.postMessage.bind(self);
const now = performance.now.bind(performance);
const { teamModule } = self as { teamModule?: TeamModule };

type Hunt = Pick<Job, 'traceFrom' | 'hanging'>;

function playOut(
  match: Match,
  drivers: Drivers,
  fixture: Fixture,
  { traceFrom = Infinity, hanging }: Hunt,
): void {
  const usedMs = { west: 0, east: 0 };
  let time = now();
  let reportedAt = time;
  for (let call = 0; !match.over; call++) {
    const side = match.sideDue;
    const name = match.cue?.call ?? 'act';
    const traced = call >= traceFrom && call < traceFrom + REPORT_EVERY.calls;
    const due =
      call <= FIRST_CALL_AFTER_CREATE ||
      call % REPORT_EVERY.calls === 0 ||
      time - reportedAt > REPORT_EVERY.ms;
    if (traced || due) {
      report({
        kind: 'calling',
        call,
        name,
        traced,
        suspect: traced ? fixture[side] === MINE : Boolean(teamModule),
      });
      reportedAt = time = now();
    }

    const overdrawn =
      name === 'act' &&
      fixture[side] === MINE &&
      usedMs[side] > allowanceMs(DEFAULT_LIMITS, match.game.ticks / 2);
    if (hanging?.includes(call)) match.fail(new TeamFault('timeout', tooSlow(name, DEFAULT_LIMITS)));
    else if (overdrawn) match.fail(new TeamFault('timeout', tooSlowOnAverage(DEFAULT_LIMITS)));
    else advance(match, drivers, 1);

    const startedAt = time;
    time = now();
    if (name !== 'create') usedMs[side] += time - startedAt;
  }
}

function play(fixture: Fixture, keep: Job['keep'], hunt: Hunt): Report {
  const enter = (id: string): Entrant =>
    id === MINE && teamModule ? new MyEntrant(teamModule) : enterBuiltIn(id);
  const [west, east] = [enter(fixture.west), enter(fixture.east)];
  const match = new Match(fixture, { west: '', east: '' }, keep);
  playOut(match, { west: west.driver, east: east.driver }, fixture, hunt);
  report({ kind: 'resting' });

  const message = west.unloadable ?? east.unloadable;
  if (message) return { kind: 'unloadable', message };
  const { result, ...rest } = match.recording;
  const names = { west: { ...result.west, name: west.name }, east: { ...result.east, name: east.name } };
  return { kind: 'played', recording: { ...rest, result: { ...result, ...names } } };
}

self.onmessage = ({ data: { fixtures, keep, ...hunt } }: MessageEvent<Job>) => {
  const tidyRealm = prepareRealm();
  fixtures.forEach((fixture, index) => {
    report(play(fixture, keep, index === 0 ? hunt : {}));
    tidyRealm();
  });
};
