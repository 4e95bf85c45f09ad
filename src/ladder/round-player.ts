// Plays a ladder's rounds on one runner, for as long as that is kept.
import type { GameResult } from '../game/result.ts';
import type { Runner } from '../judge/job.ts';
import { packBuiltIn } from '../pack/built-in.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { BatchSize, hasProgram } from '../run/batch-size.ts';
import { codeIn, jobFor, type PlannedGame } from '../run/jobs.ts';
import { playOn } from '../run/runners.ts';
import type { Fixture } from '../schedule/pairs.ts';
import { plannedGame, type Terms } from '../schedule/terms.ts';
import type { LadderGame, LadderStore } from './store.ts';

export class RoundPlayer {
  readonly #runner: Runner;
  readonly #store: LadderStore;
  readonly #terms: Terms;
  readonly #teams = new Map<number, PackedTeam>();
  readonly #closing = new AbortController();
  #batchSize = new BatchSize();

  constructor(runner: Runner, store: LadderStore, terms: Terms) {
    this.#runner = runner;
    this.#store = store;
    this.#terms = terms;
  }

  /** How many rounds it can play at once. */
  get places(): number {
    return this.#runner.concurrency;
  }

  /** A runner holds the code of each until it is closed. */
  get versionsHeld(): number {
    return this.#teams.size;
  }

  get isClosed(): boolean {
    return this.#closing.signal.aborted;
  }

  async connect(onResize: () => void): Promise<void> {
    const remote = await this.#runner.connect?.();
    remote?.events.on('resize', onResize);
    this.#batchSize = new BatchSize(remote?.batchMs);
  }

  /**
   * Plays pairs of games in one of the runner's places, and begins none after `ms`. There is no probation, so a
   * stored game can be played again from its seed alone.
   */
  async play(fixtures: readonly Fixture<number>[], ms: number): Promise<LadderGame[]> {
    const { limits } = this.#terms;
    const planned: (PlannedGame & { fixture: Fixture<number> })[] = [];
    for (const fixture of fixtures) planned.push({ ...(await this.#planned(fixture)), fixture });
    // The programs' games then make one batch.
    planned.sort((a, b) => Number(hasProgram(a)) - Number(hasProgram(b)));
    const results: GameResult[] = [];
    for (const end = performance.now() + ms; results.length < planned.length; ) {
      const started = performance.now();
      const isLate = started > end;
      if (isLate && results.length % 2 === 0) break;
      const size = isLate ? 1 : Math.ceil(1 / this.#batchSize.shareOf(planned[results.length]));
      const games = planned.slice(results.length, results.length + size);
      const jobs = games.map((game) => jobFor(game, { west: limits, east: limits }, 'result'));
      const recordings = await this.#runner.play(jobs, codeIn(games));
      this.#batchSize.record(games, recordings.length, performance.now() - started);
      results.push(...recordings.map(({ result }) => result));
    }
    const at = Date.now();
    return results.map((result, index) => {
      const { west, east } = planned[index].fixture;
      return { west, east, rated: true, at, result };
    });
  }

  /** Rejects if a version cannot be played at all. A fault of its own is no such case: that is a result. */
  async tryAlone(version: number): Promise<void> {
    const sides = { west: await this.#team(version), east: packBuiltIn('kickers') };
    const { limits, ...settings } = this.#terms;
    await playOn(this.#runner, { ...sides, settings: { ...settings, points: 1 } }, limits, 'result');
  }

  close(): Promise<void> {
    this.#closing.abort();
    return this.#runner.close();
  }

  async #planned(fixture: Fixture<number>): Promise<PlannedGame> {
    const [west, east] = [{ team: await this.#team(fixture.west) }, { team: await this.#team(fixture.east) }];
    return plannedGame({ ...fixture, west, east }, this.#terms);
  }

  async #team(version: number): Promise<PackedTeam> {
    const team = this.#teams.get(version) ?? (await this.#store.packed(version));
    this.#teams.set(version, team);
    return team;
  }
}
