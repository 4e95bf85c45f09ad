// Many games that a learner steps together. They share one grid, and so each takes little memory.
import { deriveSeed, MAX_SEED } from '../game/chance.ts';
import { Code } from '../game/directions.ts';
import { type GameSettings, RULE_SETS } from '../game/game-settings.ts';
import type { Recording } from '../game/match.ts';
import { CellGrid } from '../game/pitch.ts';
import { faultsOf } from '../game/result.ts';
import { turnedScenario } from '../game/scenario.ts';
import { SIDES, type Side } from '../game/team.ts';
import type { TeamHost } from '../judge/team-host.ts';
import { OBSERVATION_SIZES, type Observation } from '../kit/encoder.ts';
import { Episode } from './episode.ts';
import { Frame, Status } from './frame.ts';
import type { LoadedTeams } from './loaded-teams.ts';
import { OpponentPool } from './opponent-pool.ts';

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

export interface WeightedTeam {
  readonly team: string;
  readonly weight: number;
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

function settingsBySide(settings: GameSettings): Record<Side, GameSettings> {
  const scenario = settings.scenario && turnedScenario(settings.scenario, RULE_SETS[settings.rules].field);
  return { west: settings, east: { ...settings, scenario } };
}

export class Environment {
  readonly frame: Frame;
  readonly episodes: Episode[] = [];
  /** It means nothing, but the optimiser would drop reads whose results were not kept. */
  prefetched = 0;
  readonly #options: EnvironmentOptions;
  readonly #teams: LoadedTeams;
  readonly #expert: TeamHost | undefined;
  readonly #grid: CellGrid;
  #pool = new OpponentPool([], []);
  #settings: Readonly<Record<Side, GameSettings>>;

  constructor(options: EnvironmentOptions, teams: LoadedTeams, expert: TeamHost | undefined) {
    const { games, observation, settings } = options;
    this.frame = new Frame(games, OBSERVATION_SIZES[observation]);
    this.#options = options;
    this.#teams = teams;
    this.#expert = expert;
    this.#grid = new CellGrid(RULE_SETS[settings.rules].emptyGrid.length);
    this.#settings = settingsBySide(settings);
  }

  /** For each game's next episode. If one of them does not load, nothing changes. */
  async setOpponents(opponents: readonly WeightedTeam[]): Promise<void> {
    const sources = [];
    for (const { team } of opponents) sources.push(await this.#teams.read(team));
    this.#pool = new OpponentPool(
      sources,
      opponents.map(({ weight }) => weight),
    );
  }

  /** For each game's next episode. */
  setSettings(settings: GameSettings): void {
    this.#settings = settingsBySide(settings);
  }

  /** For each game a seed, `NEXT_EPISODE` for the seed that follows its last, or null to leave it be. */
  async reset(seeds: readonly (number | typeof NEXT_EPISODE | null)[]): Promise<void> {
    const games = seeds.flatMap((seed, game) => (seed === null ? [] : game));
    const abandoned = games.map((game) => this.episodes[game]?.abandon());
    await Promise.all([this.#teams.flush(), ...abandoned]);
    await this.#begin(games, seeds);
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
        frame.rewards[game] = 0;
        begun.push(game);
        continue;
      }
      episodes[game].act(command - ZERO);
      if (episodes[game].pending) waiting.push(game);
      else this.#conclude(game, ended);
    }
    await this.#settle(waiting);
    for (const game of waiting) this.#conclude(game, ended);

    const endings: Ending[] = [];
    for (const game of ended.sort((one, other) => one - other)) endings.push(await this.#end(game));
    await this.#begin(this.#options.resetsAtOnce ? ended : begun);
    return endings;
  }

  /** A thousand games do not fit in the cache. In a short loop the processor fetches many at once, not one by one. */
  #prefetch(first: number): void {
    const end = Math.min(first + GAMES_PREFETCHED, this.episodes.length);
    for (let game = first; game < end; game++) this.prefetched ^= this.episodes[game].prefetch();
  }

  /** A game that is given no seed has the one that follows its last. */
  async #begin(games: readonly number[], given: readonly unknown[] = []): Promise<void> {
    if (games.length === 0) return;
    const seeds = games.map((game) => {
      const seed = given[game];
      return typeof seed === 'number' ? seed : seedAfter(this.episodes[game].match.game.seed);
    });
    const drawn = seeds.map((seed) => this.#pool.draw(deriveSeed(seed, Stream.Opponent) / (MAX_SEED + 1)));
    for (const source of new Set(drawn)) if (source) await this.#teams.refresh(source);
    for (const [index, game] of games.entries()) this.#beginEpisode(game, seeds[index], drawn[index]?.host);
    await this.#settle(games);
    for (const game of games) this.#completeTurn(game);
    await this.#closeUnusedHosts();
  }

  #beginEpisode(game: number, seed: number, opponent: TeamHost | undefined): void {
    const { observation, keepsActions, side: asked } = this.#options;
    const side = asked === 'random' ? SIDES[deriveSeed(seed, Stream.Side) & 1] : asked;
    const keep = keepsActions || opponent?.isBatched ? 'actions' : 'result';
    const settings = { ...this.#settings[side], seed };
    const plan = { settings, observation, keep, side, opponent, expert: this.#expert } as const;
    const at = game * OBSERVATION_SIZES[observation];
    this.episodes[game] = new Episode(plan, this.#grid, this.frame.observations, at);
    this.episodes[game].advance();
  }

  /** An opponent that has been replaced is closed once its last episode has ended. */
  async #closeUnusedHosts(): Promise<void> {
    const kept = new Set(this.#pool.sources.map(({ host }) => host));
    if (this.#expert) kept.add(this.#expert);
    if (this.#teams.count === kept.size) return;
    for (const { opponent } of this.episodes) if (opponent) kept.add(opponent);
    await this.#teams.closeAllBut(kept);
  }

  /** Goes on with these games until none of them waits for a team's process. */
  async #settle(games: readonly number[]): Promise<void> {
    const { episodes } = this;
    const isWaiting = (game: number) => episodes[game].pending !== undefined;
    for (let waiting = games.filter(isWaiting); waiting.length > 0; waiting = waiting.filter(isWaiting)) {
      const answers = Promise.all(waiting.map((game) => episodes[game].pending));
      const [goesOn] = await Promise.all([answers, this.#teams.flush()]);
      waiting.forEach((game, index) => {
        episodes[game].pending = undefined;
        episodes[game].takeGrid();
        if (goesOn[index]) episodes[game].advance();
      });
    }
  }

  #completeTurn(game: number): void {
    const { pitch, expertAction } = this.episodes[game];
    this.frame.completeTurn(game, pitch.mover, expertAction);
  }

  #conclude(game: number, ended: number[]): void {
    const episode = this.episodes[game];
    this.frame.rewards[game] = episode.takeReward(this.#options.shaping);
    if (episode.match.over) ended.push(game);
    else this.#completeTurn(game);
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
      frame.completeTurn(game, player, Code.Stay);
      if (!this.#options.observesEveryPlayer) break;
    }
    return { game, recording, lastObservations };
  }
}
