// Plays the games that the journal lacks.

import type { Entry } from '../entries/admission.ts';
import type { GameRecord } from '../formats/journal.ts';
import { settingsOf } from '../game/options.ts';
import type { GameResult } from '../game/result.ts';
import type { Runner } from '../judge/job.ts';
import { repeatingAfterMismatch } from '../run/mismatch.ts';
import { type OnResults, playSchedule } from '../run/scheduler.ts';
import type { ClassRun } from './class-run.ts';
import type { Journal } from './journal.ts';

/** An entry, or another team whose games the journal keeps. */
export type Player = Pick<Entry, 'id' | 'key' | 'team'>;

/** One game. The journal knows it by the two keys and the pair. */
export interface Fixture {
  readonly west: Player;
  readonly east: Player;
  readonly pair: number;
  readonly seed: number;
}

export interface Schedule {
  readonly players: readonly Player[];
  /**
   * The games that are called for so far, played or not, in the order of play. It is asked again when they
   * are all in the journal, so results may call for more.
   */
  fixtures(): Iterable<Fixture>;
}

interface Listeners {
  readonly onProgress?: (played: number, games: number) => void;
  readonly onMismatch?: (player: Player) => void;
}

export const recordIn = (
  journal: Pick<Journal, 'game'>,
  { west, east, pair }: Fixture,
): GameRecord | undefined => journal.game(west.key, east.key, pair);

export function countUnplayed(journal: Pick<Journal, 'game'>, fixtures: Iterable<Fixture>): number {
  let count = 0;
  for (const fixture of fixtures) if (!recordIn(journal, fixture)) count++;
  return count;
}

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

/** Returns how many games it played, and their ticks. */
export async function playUnplayed(
  { journal, terms, signal }: Pick<ClassRun, 'journal' | 'terms' | 'signal'>,
  schedule: Schedule,
  runner: Runner,
  { onProgress, onMismatch }: Listeners,
): Promise<{ played: number; ticks: number }> {
  const done = { played: 0, ticks: 0 };
  const played = new WeakSet<GameRecord>();
  const common = settingsOf(terms);
  let expected = 0;

  function* games() {
    for (const fixture of schedule.fixtures()) {
      const { west, east, seed } = fixture;
      const outcome = recordIn(journal, fixture);
      yield { west: west.team, east: east.team, settings: { ...common, seed }, fixture, outcome };
    }
  }

  const record: OnResults<{ fixture: Fixture }> = (batch, results) => {
    const records = batch.map(({ fixture }, index) => recordOf(fixture, results[index]));
    journal.add(records);
    for (const each of records) played.add(each);
    done.played += results.length;
    for (const { ticks } of results) done.ticks += ticks;
    onProgress?.(done.played, Math.max(done.played, expected));
  };

  function dropBatchedGames(affected: readonly Player[]): void {
    for (const player of affected) onMismatch?.(player);
    for (const dropped of journal.dropBatchedGames(affected.map(({ key }) => key))) {
      if (!played.has(dropped)) continue;
      done.played--;
      done.ticks -= dropped.ticks;
    }
  }

  const { players } = schedule;
  await repeatingAfterMismatch(
    players.map(({ team }) => team),
    async (mismatched) => {
      dropBatchedGames(players.filter(({ team }) => mismatched.includes(team)));
      for (;;) {
        signal.throwIfAborted();
        const unplayed = countUnplayed(journal, schedule.fixtures());
        if (unplayed === 0) return;
        expected = done.played + unplayed;
        await playSchedule(games(), runner, terms.limits, record);
      }
    },
  );
  return done;
}
