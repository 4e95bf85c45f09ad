// Many games that a learner steps together. They share one grid, and so each takes little memory.
import { deriveSeed, MAX_SEED } from '../game/chance.ts';
import { type GameSettings, RULE_SETS } from '../game/game-settings.ts';
import type { Recording } from '../game/match.ts';
import { CellGrid } from '../game/pitch.ts';
import { faultsOf } from '../game/result.ts';
import { turnedScenario } from '../game/scenario.ts';
import { SIDES, type Side } from '../game/team.ts';
import { OBSERVATION_SIZES, type Observation } from '../kit/encoder.ts';
import { Episode } from './episode.ts';
import { Frame, Status } from './frame.ts';
import type { OpponentPool } from './opponent-pool.ts';

export interface EnvironmentOptions {
  readonly games: number;
  /** Its seed is not used, and its scenario is as for a learner on the west side. */
  readonly settings: GameSettings;
  readonly side: Side | 'random';
  readonly observation: Observation;
  readonly shaping: number;
  readonly keepsActions: boolean;
  /** Whether a game that ends is followed by the next in the same step. */
  readonly resetsAtOnce: boolean;
  /** Whether an ending gives a last observation for each player, and not just for the next. */
  readonly observesEveryPlayer: boolean;
}

export interface Ending {
  readonly game: number;
  readonly recording: Recording;
  /** As bytes, each with its player. The first is of the player who would have been next. */
  readonly lastObservations: readonly { readonly player: number; readonly bytes: Uint8Array }[];
}

/** In place of an action: this game is over, and its next episode begins. */
export const NEXT_EPISODE = 'n';
const NEXT_EPISODE_CODE = NEXT_EPISODE.charCodeAt(0);
const ZERO = '0'.charCodeAt(0);
const GAMES_PREFETCHED = 16;

/** Streams of a game's seed, far from those that games, teams and comparisons use. */
const enum Stream {
  NextSeed = -2,
  Opponent = -3,
  Side = -4,
}

/** No two seeds have the same successor. It is in the same half of all seeds, so the other half can be held out. */
function seedAfter(seed: number): number {
  let next = seed;
  do next = deriveSeed(next, Stream.NextSeed);
  while (next >>> 31 !== seed >>> 31);
  return next;
}

export class Environment {
  readonly frame: Frame;
  readonly episodes: Episode[] = [];
  /** It means nothing, but the optimiser would drop reads whose results were not kept. */
  prefetched = 0;
  readonly #options: EnvironmentOptions;
  readonly #pool: OpponentPool;
  readonly #grid: CellGrid;
  readonly #settings: Readonly<Record<Side, GameSettings>>;

  constructor(options: EnvironmentOptions, pool: OpponentPool) {
    const { games, observation, settings } = options;
    const { field, emptyGrid } = RULE_SETS[settings.rules];
    this.frame = new Frame(games, OBSERVATION_SIZES[observation]);
    this.#options = options;
    this.#pool = pool;
    this.#grid = new CellGrid(emptyGrid.length);
    const scenario = settings.scenario && turnedScenario(settings.scenario, field);
    this.#settings = { west: settings, east: { ...settings, scenario } };
  }

  /** For each game a seed, `NEXT_EPISODE` for the seed that follows its last, or null to leave it be. */
  async reset(seeds: readonly (number | typeof NEXT_EPISODE | null)[]): Promise<void> {
    const games = seeds.flatMap((seed, game) => (seed === null ? [] : game));
    const abandoned = games.map((game) => this.episodes[game]?.abandon());
    await Promise.all([this.#pool.flush(), ...abandoned]);
    for (const game of games) {
      const seed = seeds[game];
      this.#begin(game, typeof seed === 'number' ? seed : this.#nextSeed(game));
    }
    await this.#settleBeginnings(games);
  }

  /** Takes a character for each game: an action's code as a digit, or `NEXT_EPISODE`. */
  async step(commands: string): Promise<Ending[]> {
    const { episodes, frame } = this;
    const begun: number[] = [];
    const waiting: number[] = [];
    const ended: number[] = [];
    frame.statuses.fill(Status.Playing);
    for (let game = 0; game < episodes.length; game++) {
      if (game % GAMES_PREFETCHED === 0) this.#prefetch(game);
      const command = commands.charCodeAt(game);
      if (command === NEXT_EPISODE_CODE) {
        this.#begin(game, this.#nextSeed(game));
        frame.rewards[game] = 0;
        begun.push(game);
        continue;
      }
      episodes[game].act(command - ZERO);
      if (episodes[game].pending) waiting.push(game);
      else this.#conclude(game, ended);
    }
    await this.#settle([...waiting, ...begun]);
    for (const game of waiting) this.#conclude(game, ended);
    await this.#settleBeginnings(begun);

    const endings: Ending[] = [];
    for (const game of ended.sort((one, other) => one - other)) endings.push(await this.#end(game));
    if (this.#options.resetsAtOnce) {
      for (const game of ended) this.#begin(game, this.#nextSeed(game));
      await this.#settleBeginnings(ended);
    }
    return endings;
  }

  /** A thousand games do not fit in the cache. In a short loop the processor fetches many at once, not one by one. */
  #prefetch(first: number): void {
    const end = Math.min(first + GAMES_PREFETCHED, this.episodes.length);
    for (let game = first; game < end; game++) this.prefetched ^= this.episodes[game].prefetch();
  }

  #nextSeed(game: number): number {
    return seedAfter(this.episodes[game].match.game.seed);
  }

  #begin(game: number, seed: number): void {
    const { observation, keepsActions, side: asked } = this.#options;
    const side = asked === 'random' ? SIDES[deriveSeed(seed, Stream.Side) & 1] : asked;
    const opponent = this.#pool.draw(deriveSeed(seed, Stream.Opponent) / (MAX_SEED + 1));
    const keep = keepsActions || opponent?.isBatched ? 'actions' : 'result';
    const settings = { ...this.#settings[side], seed };
    const plan = { settings, observation, keep, side, opponent } as const;
    const at = game * OBSERVATION_SIZES[observation];
    this.episodes[game] = new Episode(plan, this.#grid, this.frame.observations, at);
    this.episodes[game].advance();
  }

  /** Goes on with these games until none of them waits for an opponent. */
  async #settle(games: readonly number[]): Promise<void> {
    const { episodes } = this;
    const isWaiting = (game: number) => episodes[game].pending !== undefined;
    for (let waiting = games.filter(isWaiting); waiting.length > 0; waiting = waiting.filter(isWaiting)) {
      await Promise.all([this.#pool.flush(), ...waiting.map((game) => episodes[game].pending)]);
      for (const game of waiting) {
        episodes[game].pending = undefined;
        episodes[game].takeGrid();
        episodes[game].advance();
      }
    }
  }

  async #settleBeginnings(games: readonly number[]): Promise<void> {
    await this.#settle(games);
    for (const game of games) this.frame.completeTurn(game, this.episodes[game].pitch.mover);
  }

  #conclude(game: number, ended: number[]): void {
    const episode = this.episodes[game];
    this.frame.rewards[game] = episode.takeReward(this.#options.shaping);
    if (episode.match.over) ended.push(game);
    else this.frame.completeTurn(game, episode.pitch.mover);
  }

  async #end(game: number): Promise<Ending> {
    const { frame } = this;
    const episode = this.episodes[game];
    let recording = episode.finish();
    if (episode.opponent?.isBatched && faultsOf(recording.result).length > 0)
      recording = await episode.opponent.explainFaults(recording);
    const { ending } = recording.result;
    frame.statuses[game] =
      ending === 'stalemate' || ending === 'tick-limit' ? Status.Truncated : Status.Terminated;

    const lastObservations = [];
    for (const player of episode.lastObservations()) {
      lastObservations.push({ player, bytes: frame.copyOfObservation(game) });
      frame.completeTurn(game, player);
      if (!this.#options.observesEveryPlayer) break;
    }
    return { game, recording, lastObservations };
  }
}
