// Plays the games that the journal lacks.
import type { GameResult } from '../game/result.ts';
import type { Runner } from '../judge/job.ts';
import { repeatingAfterMismatch } from '../run/mismatch.ts';
import { type OnResults, playSchedule } from '../run/scheduler.ts';
import type { Entry } from './entries.ts';
import type { Journal } from './journal.ts';
import type { Ledger } from './ledger.ts';
import type { GameRecord } from './records.ts';
import { type Fixture, plannedGame } from './schedule.ts';

function recordOf({ west, east, pair }: Fixture, result: GameResult): GameRecord {
  const { seed, winner, ending, ticks, fault, gameOverFaults } = result;
  const teams = [west.team, east.team];
  const mayBeBatched =
    !fault && teams.some(({ code }) => code.kind === 'program') && !teams.some(({ alone }) => alone);
  const score = { west: result.west.score, east: result.east.score };
  return {
    type: 'game',
    west: west.key,
    east: east.key,
    pair,
    seed,
    score,
    winner,
    ending,
    ticks,
    fault,
    gameOverFaults,
    batched: mayBeBatched || undefined,
  };
}

export async function playUnplayed(
  ledger: Ledger,
  journal: Journal,
  runner: Runner,
  onProgress: (played: number) => void,
  onMismatch: (entry: Entry) => void,
): Promise<{ played: number; ticks: number }> {
  function* schedule() {
    for (const fixture of ledger.schedule()) {
      const { west, east, settings } = plannedGame(fixture, ledger.terms);
      yield { west, east, settings, fixture, outcome: ledger.recordOf(fixture) };
    }
  }
  const done = { played: 0, ticks: 0 };
  const played = new WeakSet<GameRecord>();
  const record: OnResults<{ fixture: Fixture }> = (games, results) => {
    const records = games.map(({ fixture }, index) => recordOf(fixture, results[index]));
    journal.add(records);
    for (const each of records) played.add(each);
    done.played += results.length;
    for (const { ticks } of results) done.ticks += ticks;
    onProgress(done.played);
  };
  const { entries, terms } = ledger;
  await repeatingAfterMismatch(
    entries.map(({ team }) => team),
    (mismatched) => {
      const affected = entries.filter(({ team }) => mismatched.includes(team));
      affected.forEach(onMismatch);
      for (const dropped of journal
        .dropBatchedGames(affected.map(({ key }) => key))
        .filter((game) => played.has(game))) {
        done.played--;
        done.ticks -= dropped.ticks;
      }
      return playSchedule(schedule(), runner, terms.limits, record);
    },
  );
  return done;
}
