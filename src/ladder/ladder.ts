// A league's game loop. Each of the runner's places plays one round after another and waits for no other place.
// Meanwhile the finished games are stored and rated.
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Chance, deriveSeed, drawSeed } from '../game/chance.ts';
import { SIDES } from '../game/team.ts';
import type { Runner } from '../judge/job.ts';
import { Pool } from '../run/pool.ts';
import { playOn, type RunOptions, runnerFor, using } from '../run/runners.ts';
import { type Fixture, pairOf } from '../schedule/pairs.ts';
import type { Terms } from '../schedule/terms.ts';
import { Rater } from './rater.ts';
import { RoundPlayer } from './round-player.ts';
import { drawSharedRounds, knowledgeOf, type LadderRound, QUICK_MS } from './rounds.ts';
import type { LadderGame, LadderPoint, LadderStore } from './store.ts';
import { type LadderStanding, RatingTable } from './table.ts';

/** The built-in teams on a ladder. The champion would take most of the time. */
export const LANDMARKS = ['kickers', 'wall', 'spaniels', 'cows', 'stoppers', 'planners', 'veterans'];

/** The longest that a new version should wait for a place. */
const ROUND_MS = 10_000;
const RETRY_MS = 30_000;
const CHALLENGES_AT_ONCE = 2;
/** A runner that holds this many versions beyond the active ones is replaced. */
const MOST_RETIRED_HELD = 200;

export interface LadderOptions extends Pick<RunOptions, 'jobs' | 'queue'> {
  readonly store: LadderStore;
  readonly terms: Terms;
  notice(text: string): void;
  /** The standings, the games or the state may have changed. */
  onChange?(): void;
  /** In place of the runner that `jobs` and `queue` choose. */
  newRunner?(): Runner;
}

export type LadderState = 'playing' | 'resting' | 'paused';

export class Ladder {
  readonly #options: LadderOptions;
  readonly #table: RatingTable;
  readonly #rater: Rater;
  readonly #stopping = new AbortController();
  readonly #tasks = new Set<Promise<unknown>>();
  readonly #challenges = pLimit(CHALLENGES_AT_ONCE);
  /** What the draw knows of each version besides its standing. */
  readonly #work = new Map<number, { pending: number; msPerGame: number; lastRound: number }>();
  /** The versions that could not be played, and the notices given, since the last retry. */
  readonly #unplayable = new Set<number>();
  readonly #noticed = new Set<string>();
  /** The player of each round under way. */
  readonly #playing: RoundPlayer[] = [];
  #player: RoundPlayer | undefined;
  #connection: 'none' | 'connecting' | 'failed' | 'ready' = 'none';
  #timer: NodeJS.Timeout | undefined;
  #isRetryPlanned = false;
  #isStarted = false;
  #isPaused = false;
  #shownState: LadderState | undefined;
  #rounds = 0;
  #pairs = 0;
  readonly #seed: number;
  readonly #chance: Chance;

  constructor(options: LadderOptions) {
    this.#options = options;
    this.#table = new RatingTable(options.store);
    this.#table.setPlayers(options.store.players(), Date.now());
    this.#rater = new Rater(options.store, this.#table);
    // No start repeats the seeds of an earlier one.
    this.#seed = deriveSeed(options.terms.seed, options.store.gameCount());
    this.#chance = Chance.fromSeed(this.#seed);
  }

  get state(): LadderState {
    if (this.#isPaused) return 'paused';
    const isRating = this.#rater.state === 'running' || this.#rater.state === 'due';
    return this.#playing.length > 0 || isRating || this.#connection === 'connecting' ? 'playing' : 'resting';
  }

  standings(): LadderStanding[] {
    return this.#table.standings();
  }

  history(team: number): LadderPoint[] {
    return this.#table.history(team);
  }

  start(): void {
    this.#isStarted = true;
    this.#advance();
  }

  /** Games in play are abandoned. */
  pause(): void {
    this.#isPaused = true;
    this.#closePlayers();
    this.#advance();
  }

  resume(): void {
    this.#isPaused = false;
    this.wake();
  }

  /** To be called when the store's players have changed. What had failed is tried again. */
  wake(): void {
    if (this.#stopping.signal.aborted) return;
    this.#table.setPlayers(this.#options.store.players(), Date.now());
    this.#retry();
    this.#options.onChange?.();
  }

  async stop(): Promise<void> {
    this.#stopping.abort(new Error('the league was stopped'));
    clearTimeout(this.#timer);
    this.#closePlayers();
    while (this.#tasks.size > 0) await Promise.allSettled(this.#tasks);
    await this.#rater.close();
  }

  /** Plays and stores an unrated game, on a core of this machine so that it waits for no round. Returns its id. */
  challenge(challenger: number, opponent: number): Promise<number> {
    const { store, terms, onChange } = this.#options;
    const { limits, ...settings } = { ...terms, seed: drawSeed() };
    const [west, east] = settings.seed % 2 === 0 ? [challenger, opponent] : [opponent, challenger];
    const play = async () => {
      const { result } = await using(new Pool(1), this.#stopping.signal, async (pool) => {
        const game = { west: await store.packed(west), east: await store.packed(east), settings };
        return playOn(pool, game, limits, 'result');
      });
      const [id] = store.addGames([{ west, east, rated: false, at: Date.now(), result }]);
      onChange?.();
      return id;
    };
    return this.#track(this.#challenges(play));
  }

  /** Starts whatever can be started. Every task calls this when it ends. */
  #advance(): void {
    if (!this.#isStarted || this.#stopping.signal.aborted) return;
    const isBusy = !this.#isPaused && this.#startRounds();
    clearTimeout(this.#timer);
    if (this.#rater.state === 'due') {
      const wait = isBusy ? this.#rater.msToWait : 0;
      if (wait > 0) this.#timer = setTimeout(() => this.#advance(), wait);
      else this.#run(this.#rate());
    }
    if (this.state === 'resting' && this.#player) this.#closePlayers();
    if (this.state === this.#shownState) return;
    this.#shownState = this.state;
    this.#options.onChange?.();
  }

  /** Returns whether every place is taken. */
  #startRounds(): boolean {
    const standings = this.standings().filter(({ version }) => !this.#unplayable.has(version));
    if (standings.every(({ builtIn }) => builtIn)) return false;
    if (this.#player && this.#player.versionsHeld > standings.length + MOST_RETIRED_HELD)
      this.#retirePlayer();
    const draw = () => {
      const candidates = standings.map((standing) => ({
        id: standing.version,
        ...knowledgeOf(standing),
        ...this.#workOf(standing.version),
      }));
      return drawSharedRounds(candidates, this.#rounds + 1, ROUND_MS, this.#chance);
    };
    while (this.#playing.length < (this.#player?.places ?? 1)) {
      const rounds = draw();
      if (rounds.length === 0) return false;
      if (this.#connection === 'none') this.#run(this.#connect());
      if (this.#connection !== 'ready' || !this.#player) return false;
      this.#rounds++;
      const own = rounds.map(({ version }) => version.id);
      const fixtures = rounds.flatMap((round) => this.#begin(round));
      this.#run(this.#play(this.#player, own, fixtures));
    }
    return true;
  }

  #begin({ version, opponents, pairs }: LadderRound<{ id: number }>): Fixture<number>[] {
    this.#workOf(version.id).lastRound = this.#rounds;
    const fixtures = opponents.flatMap(({ id }) =>
      Array.from({ length: pairs }, () => pairOf(version.id, id, this.#seed, this.#pairs++)).flat(),
    );
    this.#countPending(fixtures, 1);
    return fixtures;
  }

  async #connect(): Promise<void> {
    const { store, terms, jobs, queue, notice, newRunner } = this.#options;
    this.#connection = 'connecting';
    let player: RoundPlayer | undefined;
    try {
      const runner = newRunner?.() ?? runnerFor([], { jobs, queue, queueListener: { notice } });
      player = this.#player = new RoundPlayer(runner, store, terms);
      await player.connect(() => this.#advance());
      if (!player.isClosed) this.#connection = 'ready';
    } catch (error) {
      if (player?.isClosed) return;
      this.#retirePlayer();
      this.#connection = 'failed';
      this.#fail('No games can be played', error);
    }
  }

  /** `own` are the versions whose rounds these are. */
  async #play(
    player: RoundPlayer,
    own: readonly number[],
    fixtures: readonly Fixture<number>[],
  ): Promise<void> {
    const versions = [...new Set(fixtures.map(({ west }) => west))];
    this.#playing.push(player);
    try {
      const started = performance.now();
      const games = await player.play(fixtures, ROUND_MS);
      const ms = (performance.now() - started) / games.length;
      // Any of them may be the slow one, so a round shows only that an opponent is no slower than this.
      for (const work of versions.map((each) => this.#workOf(each)))
        if (ms < work.msPerGame || (work.msPerGame === 0 && ms <= QUICK_MS)) work.msPerGame = ms;
      for (const version of own) this.#workOf(version).msPerGame = ms;
      this.#countPending(games, 1);
      this.#rater.add(games);
    } catch (error) {
      if (!player.isClosed) await this.#setAside(player, versions, error);
    }
    this.#countPending(fixtures, -1);
    this.#playing.splice(this.#playing.indexOf(player), 1);
    if (player !== this.#player && !this.#playing.includes(player)) await player.close();
  }

  /** Finds the versions that broke a round, so that the others play on. If none did alone, the first is blamed. */
  async #setAside(player: RoundPlayer, versions: readonly number[], roundError: unknown): Promise<void> {
    const errors = new Map<number, unknown>();
    for (const version of versions)
      await player.tryAlone(version).catch((error) => errors.set(version, error));
    if (player.isClosed) return;
    // The runner itself may be broken.
    if (player === this.#player) this.#retirePlayer();
    for (const [version, error] of errors.size > 0 ? errors : [[versions[0], roundError] as const]) {
      this.#unplayable.add(version);
      this.#fail('A team is left out of the rounds', error);
    }
  }

  async #rate(): Promise<void> {
    const { signal } = this.#stopping;
    try {
      await this.#rater.run(signal, (games) => this.#countPending(games, -1));
      this.#options.onChange?.();
    } catch (error) {
      if (!signal.aborted) this.#fail('Games cannot be stored and rated', error);
    }
  }

  #fail(what: string, error: unknown): void {
    const text = `${what} for now: ${error instanceof Error ? error.message : error}`;
    if (!this.#noticed.has(text)) this.#options.notice(text);
    this.#noticed.add(text);
    if (this.#isRetryPlanned) return;
    this.#isRetryPlanned = true;
    const retry = () => {
      this.#isRetryPlanned = false;
      this.#retry();
    };
    sleep(RETRY_MS, undefined, { signal: this.#stopping.signal }).then(retry, () => {});
  }

  #retry(): void {
    // A failure that has gone away is told again if it comes back.
    if (this.#unplayable.size === 0 && this.#connection !== 'failed' && this.#rater.state !== 'failed')
      this.#noticed.clear();
    this.#unplayable.clear();
    if (this.#connection === 'failed') this.#connection = 'none';
    this.#rater.retry();
    this.#advance();
  }

  /** Later rounds get a new runner. This one is closed when its rounds have ended. */
  #retirePlayer(): void {
    const player = this.#player;
    [this.#player, this.#connection] = [undefined, 'none'];
    if (player && !this.#playing.includes(player)) this.#track(player.close());
  }

  #closePlayers(): void {
    this.#retirePlayer();
    for (const player of new Set(this.#playing)) this.#track(player.close());
  }

  #countPending(games: readonly Pick<LadderGame, 'west' | 'east'>[], change: number): void {
    for (const game of games) for (const side of SIDES) this.#workOf(game[side]).pending += change;
  }

  #workOf(version: number) {
    const work = this.#work.get(version) ?? { pending: 0, msPerGame: 0, lastRound: this.#rounds };
    this.#work.set(version, work);
    return work;
  }

  #run(task: Promise<void>): void {
    this.#track(task.then(() => this.#advance()));
  }

  #track<Value>(task: Promise<Value>): Promise<Value> {
    const tracked = task.finally(() => this.#tasks.delete(tracked));
    this.#tasks.add(tracked);
    return tracked;
  }
}
