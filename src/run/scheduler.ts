// Plays a schedule on a runner, with the results that playing its games one by one would give.
//
// A game's limits depend on its pairing's earlier results. Games start in batches under the full limits, without
// waiting for those. A pairing in which a team times out goes on one game at a time.
import { EventEmitter, once } from 'node:events';
import { setImmediate as afterOtherEvents } from 'node:timers/promises';
import type { Keep, Recording } from '../game/match.ts';
import type { GameResult } from '../game/result.ts';
import { MOST_GAMES_IN_BATCH } from '../judge/batched/batches.ts';
import type { Remote, Runner } from '../judge/job.ts';
import type { Limits } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { BatchContents, BatchSize } from './batch-size.ts';
import { codeIn, jobFor, type PlannedGame } from './jobs.ts';
import { PairingHistory, Probation } from './probation.ts';

/** How far other cores may run ahead of a slow game. Their results wait in memory until it ends. */
const mostQueued = (places: number) => Math.max(50_000, 2 * MOST_GAMES_IN_BATCH * places);
/** How many batches' worth of games are drawn beyond those that can start, so that each kind fills its batches. */
const BATCHES_AHEAD = 4;

export interface ScheduledGame extends PlannedGame {
  /** If an earlier run played it. It is not played again, and still counts towards probation. */
  readonly outcome?: Pick<GameResult, 'fault'>;
  /** The default is the result alone. */
  readonly keep?: Keep;
}

/** Is given the games that have been played, in the schedule's order. It returns true to stop the run. */
export type OnResults<Game> = (
  games: readonly Game[],
  results: readonly GameResult[],
  recordings: readonly Recording[],
) => unknown;

interface Queued<Game> {
  readonly game: Game;
  /** Its place in the schedule. */
  readonly order: number;
  readonly pairing: Pairing<Game>;
  recording: Recording | undefined;
  /** Set once its result is known to count. */
  isSettled: boolean;
}

interface Pairing<Game> {
  /** Of the games that are settled. */
  readonly history: PairingHistory;
  /** The others that have been drawn, in order. */
  readonly unsettled: Queued<Game>[];
}

interface Batch<Game> {
  readonly games: Queued<Game>[];
  readonly contents: BatchContents;
  /** Set if it is one game that may time out, whose pairing's earlier games are all settled. */
  readonly isProbation?: boolean;
}

class Scheduler<Game extends ScheduledGame> {
  readonly #schedule: Iterator<Game>;
  readonly #runner: Runner;
  readonly #remote: Remote | undefined;
  readonly #onResults: OnResults<Game>;
  readonly #limits: Limits;
  readonly #probation: Probation;
  readonly #pairings = new Map<PackedTeam, Map<PackedTeam, Pairing<Game>>>();
  /** The games drawn from the schedule and not yet reported, and those of them that are yet to be sent. */
  readonly #queue: Queued<Game>[] = [];
  #waiting: Queued<Game>[] = [];
  readonly #playing = new Set<Batch<Game>>();
  readonly #batchSize: BatchSize;
  readonly #events = new EventEmitter();
  #drawn = 0;
  #failure: { readonly error: unknown } | undefined;

  constructor(
    schedule: Iterable<Game>,
    runner: Runner,
    remote: Remote | undefined,
    limits: Limits,
    onResults: OnResults<Game>,
  ) {
    this.#schedule = schedule[Symbol.iterator]();
    this.#runner = runner;
    this.#remote = remote;
    this.#batchSize = new BatchSize(remote?.batchMs);
    this.#limits = limits;
    this.#probation = new Probation(limits, runner);
    this.#onResults = onResults;
  }

  async run(): Promise<void> {
    const wake = () => this.#events.emit('change');
    this.#remote?.events.on('resize', wake);
    try {
      while (!this.#failure) {
        if (this.#report() === 'stop') return;
        this.#startBatches();
        if (this.#queue.length === 0) return;
        if (this.#playing.size === 0) continue;
        await once(this.#events, 'change');
        // Many batches may end at once, and one pass then serves them all.
        await afterOtherEvents();
      }
    } finally {
      this.#remote?.events.off('resize', wake);
    }
    throw this.#failure.error;
  }

  #startBatches(): void {
    const places = this.#runner.concurrency;
    const free = places - this.#playing.size;
    if (free <= 0) return;
    for (const batch of this.#takeBatches(free, this.#fairShare(places, free))) {
      this.#playing.add(batch);
      void this.#play(batch);
    }
  }

  /** Draws games for the free places, and returns 1, or less near the end, so that all finish together. */
  #fairShare(places: number, free: number): number {
    let [waiting, playing] = [0, 0];
    for (const queued of this.#waiting) waiting += this.#shareOf(queued);
    for (const { contents } of this.#playing) playing += contents.share;
    const wanted = Math.max(Math.min(places, free + BATCHES_AHEAD), places - playing);
    while (waiting < wanted && this.#queue.length < mostQueued(places)) {
      const { done, value: game } = this.#schedule.next();
      if (done) break;
      const pairing = this.#pairingOf(game);
      const queued = { game, order: this.#drawn++, pairing, recording: undefined, isSettled: false };
      this.#queue.push(queued);
      pairing.unsettled.push(queued);
      if (game.outcome) {
        this.#settle(pairing);
        continue;
      }
      this.#waiting.push(queued);
      waiting += this.#shareOf(queued);
    }
    return Math.min((waiting + playing) / places, 1);
  }

  /** A game that may time out is in no batch with others. */
  #shareOf({ game, pairing }: Queued<Game>): number {
    return this.#probation.expectsTimeout(game, pairing.history) ? 0 : this.#batchSize.shareOf(game);
  }

  #pairingOf({ west, east }: Game): Pairing<Game> {
    const known = this.#pairings.get(west)?.get(east) ?? this.#pairings.get(east)?.get(west);
    if (known) return known;
    const pairing = { history: new PairingHistory(), unsettled: [] };
    this.#pairings.set(west, (this.#pairings.get(west) ?? new Map()).set(east, pairing));
    return pairing;
  }

  /** Takes the earliest of the waiting games, in at most `count` batches that each hold one kind. */
  #takeBatches(count: number, size: number): Batch<Game>[] {
    const batches: Batch<Game>[] = [];
    const latest = new Map<unknown, Batch<Game>>();
    this.#waiting = this.#waiting.filter((queued) => {
      const { game, pairing } = queued;
      if (this.#probation.expectsTimeout(game, pairing.history)) {
        if (batches.length === count || pairing.unsettled[0] !== queued) return true;
        batches.push({ games: [queued], contents: new BatchContents(), isProbation: true });
        return false;
      }
      const kind = this.#remote?.kindOf(game.west.code, game.east.code);
      let batch = latest.get(kind);
      if (!batch?.contents.hasRoomFor(game, size)) {
        if (batches.length === count) return true;
        batch = { games: [], contents: new BatchContents() };
        batches.push(batch);
        latest.set(kind, batch);
      }
      batch.games.push(queued);
      batch.contents.add(game, this.#batchSize.shareOf(game));
      return false;
    });
    return batches;
  }

  /** It never rejects: the first failure is kept for `run`. */
  async #play(batch: Batch<Game>): Promise<void> {
    const { isProbation, games: sent } = batch;
    const games = sent.map(({ game }) => game);
    try {
      const limits = isProbation
        ? await this.#probation.limitsFor(games[0], sent[0].pairing.history)
        : { west: this.#limits, east: this.#limits };
      const jobs = games.map((game) => jobFor(game, limits, game.keep ?? 'result'));
      const started = performance.now();
      let playedMs: number | undefined;
      const recordings = await this.#runner.play(jobs, codeIn(games), (ms) => {
        playedMs = ms;
      });
      if (!isProbation)
        this.#batchSize.record(games, recordings.length, playedMs ?? performance.now() - started);
      for (const [index, recording] of recordings.entries()) sent[index].recording = recording;
      this.#putBack(sent.slice(recordings.length));
      for (const pairing of new Set(sent.map((queued) => queued.pairing)))
        this.#settle(pairing, isProbation ? sent[0] : undefined);
    } catch (error) {
      this.#failure ??= { error };
    }
    this.#playing.delete(batch);
    this.#events.emit('change');
  }

  #putBack(games: readonly Queued<Game>[]): void {
    if (games.length === 0) return;
    for (const queued of games) queued.recording = undefined;
    this.#waiting = [...games, ...this.#waiting].sort((a, b) => a.order - b.order);
  }

  /** Accepts a pairing's results in order, up to one whose full limits may have been wrong. */
  #settle({ history, unsettled }: Pairing<Game>, hadRightLimits?: Queued<Game>): void {
    let settled = 0;
    for (const queued of unsettled) {
      const { game, recording } = queued;
      if (recording && history.mayCutShort && queued !== hadRightLimits) this.#putBack([queued]);
      const outcome = game.outcome ?? queued.recording?.result;
      if (!outcome) break;
      history.add(game, outcome);
      queued.isSettled = true;
      settled++;
    }
    unsettled.splice(0, settled);
  }

  /** Hands over the settled games at the front of the queue. */
  #report(): 'stop' | undefined {
    const end = this.#queue.findIndex(({ isSettled }) => !isSettled);
    const played = this.#queue.splice(0, end < 0 ? Infinity : end).filter(({ recording }) => recording);
    if (played.length === 0) return undefined;
    const games = played.map(({ game }) => game);
    const recordings = played.map(({ recording }) => recording as Recording);
    const results = recordings.map(({ result }) => result);
    return this.#onResults(games, results, recordings) === true ? 'stop' : undefined;
  }
}

/** Draws games from the schedule only as they are needed. If it is stopped, games in play are left to the runner's owner. */
export async function playSchedule<Game extends ScheduledGame>(
  schedule: Iterable<Game>,
  runner: Runner,
  limits: Limits,
  onResults: OnResults<Game>,
): Promise<void> {
  await new Scheduler(schedule, runner, await runner.connect?.(), limits, onResults).run();
}
