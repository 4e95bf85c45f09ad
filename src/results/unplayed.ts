// Plays the games that the journal lacks.
import { gameOutcomeOf } from '../formats/journal.ts';
import type { Runner } from '../judge/job.ts';
import { playSchedule } from '../run/scheduler.ts';
import type { Fixture } from '../schedule/pairs.ts';
import { type Contestant, plannedGame } from '../schedule/terms.ts';
import type { ClassRun } from './class-run.ts';
import { type Journal, recordIn } from './journal.ts';

type Fixtures = Iterable<Fixture<Contestant>>;

export function countUnplayed(journal: Pick<Journal, 'game'>, fixtures: Fixtures): number {
  let count = 0;
  for (const fixture of fixtures) if (!recordIn(journal, fixture)) count++;
  return count;
}

/**
 * `fixtures` gives the games that are called for so far, played or not, in the order of play. It is asked again
 * when they are all in the journal, so results may call for more. Returns how many were played, and their ticks.
 */
export async function playUnplayed(
  { journal, terms, signal }: Pick<ClassRun, 'journal' | 'terms' | 'signal'>,
  fixtures: () => Fixtures,
  runner: Runner,
  onProgress?: (played: number, games: number) => void,
): Promise<{ played: number; ticks: number }> {
  function* games() {
    for (const fixture of fixtures()) {
      const { west, east, settings } = plannedGame(fixture, terms);
      yield { west, east, settings, fixture, outcome: recordIn(journal, fixture) };
    }
  }

  const done = { played: 0, ticks: 0 };
  for (;;) {
    signal.throwIfAborted();
    const expected = done.played + countUnplayed(journal, fixtures());
    if (expected === done.played) return done;
    await playSchedule(games(), runner, terms.limits, (batch, results) => {
      journal.add(
        batch.map(({ fixture: { west, east, pair, seed } }, index) => ({
          type: 'game',
          west: west.key,
          east: east.key,
          pair,
          seed,
          ...gameOutcomeOf(results[index]),
        })),
      );
      done.played += results.length;
      for (const { ticks } of results) done.ticks += ticks;
      onProgress?.(done.played, Math.max(done.played, expected));
    });
  }
}
