// Many games that a learner steps together. They share one grid, and so each takes little memory.
import { Code } from '../game/directions.ts';
import { RULE_SETS } from '../game/game-settings.ts';
import type { Recording } from '../game/match.ts';
import { CellGrid } from '../game/pitch.ts';
import { TURNS } from '../game/position.ts';
import { faultsOf } from '../game/result.ts';
import type { TeamHost } from '../judge/team-host.ts';
import { CycleEpisode } from './cycle-episode.ts';
import { Episode, type EpisodeContext, type EpisodePlan } from './episode.ts';
import { Frame, Status } from './frame.ts';
import type { LoadedTeams } from './loaded-teams.ts';
import { type LearnersObservation, sizeOf } from './observations.ts';
import { Planner, type PlannerOptions, seedAfter } from './planner.ts';
import { trueStates } from './true-state.ts';

export interface EnvironmentOptions extends PlannerOptions {
  readonly games: number;
  readonly observation: LearnersObservation;
  readonly shaping: number;
  readonly keepsActions: boolean;
  /** Whether a step is a `CycleEpisode`'s, and not one turn. */
  readonly stepsByCycle: boolean;
  /** Whether a game that ends is followed by the next in the same step. */
  readonly resetsAtOnce: boolean;
  /** Whether an ending gives a last observation for each player, and not just for the next. */
  readonly observesEveryPlayer: boolean;
}

export interface ReplayPlan extends EpisodePlan {
  readonly played: Uint8Array;
  readonly isRewarded: boolean;
  readonly isFinished: boolean;
}

export interface Ending {
  readonly game: number;
  readonly recording: Recording;
  /** As bytes, each with its player. The first is of the player who would have been next. */
  readonly lastObservations: readonly { readonly player: number; readonly bytes: Uint8Array }[];
  readonly lastState: Uint8Array;
}

/** In place of an action: this game is over, and its next episode begins. */
export const NEXT_EPISODE = 'n';
const NEXT_EPISODE_CODE = NEXT_EPISODE.charCodeAt(0);
const GAMES_PREFETCHED = 16;

function checkRepeated({ match, finished, opponent }: Episode, { played, isFinished }: ReplayPlan): void {
  const { actions } = match;
  let tick = 0;
  while (tick < played.length && actions[tick] === played[tick]) tick++;
  if (tick === played.length && tick === actions.length && (finished || !isFinished)) return;
  const how = match.fault ? `failed (${match.fault.message})` : 'did something else';
  throw new RangeError(
    `the game cannot be restored: played again, ${opponent?.team.name} ${how} at tick ${tick}. An opponent's play must follow from its views and its seed.`,
  );
}

export class Environment {
  readonly frame: Frame;
  readonly planner: Planner;
  episodes: Episode[] = [];
  /** It means nothing, but the optimiser would drop reads whose results were not kept. */
  prefetched = 0;
  readonly #options: EnvironmentOptions;
  readonly #teams: LoadedTeams;
  readonly #context: EpisodeContext;

  constructor(options: EnvironmentOptions, teams: LoadedTeams) {
    const { games, observation, keepsActions, stepsByCycle } = options;
    this.frame = new Frame(stepsByCycle ? games * TURNS.length : games, sizeOf(observation));
    this.planner = new Planner(options, teams);
    this.#options = options;
    this.#teams = teams;
    const grid = new CellGrid(RULE_SETS[this.planner.settings.rules].emptyGrid.length);
    this.#context = { observation, keepsActions, grid, frame: this.frame };
  }

  /** The teams that play in it now, or may later. */
  get hosts(): TeamHost[] {
    const { opponents, expert } = this.planner.choices;
    const playing = this.episodes.map(({ opponent }) => opponent);
    return [...opponents.map(({ source }) => source.host), expert, ...playing].filter((host) => !!host);
  }

  /** For each game a seed, `NEXT_EPISODE` for the seed that follows its last, or null to leave it be. */
  async reset(seeds: readonly (number | typeof NEXT_EPISODE | null)[]): Promise<void> {
    const games = seeds.flatMap((seed, game) => (seed === null ? [] : game));
    await this.#abandon(games.flatMap((game) => this.episodes[game] ?? []));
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
      if (commands.charCodeAt(game) === NEXT_EPISODE_CODE) {
        frame.rewards[game] = 0;
        begun.push(game);
        continue;
      }
      episodes[game].act(commands);
      if (episodes[game].pending) waiting.push(game);
      else this.#conclude(game, ended);
    }
    await this.#settle(waiting.map((game) => episodes[game]));
    for (const game of waiting) this.#conclude(game, ended);

    const endings: Ending[] = [];
    for (const game of ended.sort((one, other) => one - other)) endings.push(await this.#end(game));
    await this.#begin(this.#options.resetsAtOnce ? ended : begun);
    return endings;
  }

  /** Plays these games again, in place of its own. It keeps its own, and throws, if an opponent plays otherwise. */
  async replay(plans: readonly ReplayPlan[]): Promise<void> {
    const frameBefore = this.frame.bytes.slice();
    const episodes: Episode[] = [];
    let dropped = episodes;
    try {
      for (const [game, plan] of plans.entries()) episodes.push(this.#newEpisode(plan, game));
      await this.#settleBeginnings(episodes);
      plans.forEach((plan, game) => {
        const episode = episodes[game];
        if (plan.isRewarded) episode.takeReward(0);
        if (plan.isFinished && episode.match.over) this.#finish(episode);
        checkRepeated(episode, plan);
      });
      [dropped, this.episodes] = [this.episodes, episodes];
    } catch (error) {
      this.frame.bytes.set(frameBefore);
      throw error;
    } finally {
      await this.#abandon(dropped);
    }
  }

  close(): Promise<void> {
    return this.#abandon(this.episodes);
  }

  async #abandon(episodes: readonly Episode[]): Promise<void> {
    const abandoned = episodes.map((episode) => episode.abandon());
    await Promise.all([this.#teams.flush(), ...abandoned]);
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
    const plans = await this.planner.plansFor(seeds);
    for (const [index, game] of games.entries()) this.episodes[game] = this.#newEpisode(plans[index], game);
    await this.#settleBeginnings(games.map((game) => this.episodes[game]));
  }

  #newEpisode(plan: EpisodePlan, game: number): Episode {
    const episode = new (this.#options.stepsByCycle ? CycleEpisode : Episode)(plan, this.#context, game);
    episode.advance();
    return episode;
  }

  /** Goes on with these games until none of them waits for a team's process. */
  async #settle(episodes: readonly Episode[]): Promise<void> {
    const isWaiting = ({ pending }: Episode) => pending !== undefined;
    for (let waiting = episodes.filter(isWaiting); waiting.length > 0; waiting = waiting.filter(isWaiting)) {
      const answers = Promise.all(waiting.map(({ pending }) => pending));
      const [goesOn] = await Promise.all([answers, this.#teams.flush()]);
      waiting.forEach((episode, index) => {
        episode.pending = undefined;
        episode.takeGrid();
        if (goesOn[index]) episode.advance();
      });
    }
  }

  async #settleBeginnings(episodes: readonly Episode[]): Promise<void> {
    await this.#settle(episodes);
    for (const episode of episodes) episode.completeTurn();
  }

  #conclude(game: number, ended: number[]): void {
    const episode = this.episodes[game];
    this.frame.rewards[game] = episode.takeReward(this.#options.shaping);
    if (episode.match.over) ended.push(game);
    else episode.completeTurn();
  }

  async #end(game: number): Promise<Ending> {
    const episode = this.episodes[game];
    const finished = this.#finish(episode);
    let { recording } = finished;
    if (episode.opponent?.isBatched && faultsOf(recording.result).length > 0)
      recording = await episode.opponent.explainFaults(recording);
    const { ending } = recording.result;
    this.frame.statuses[game] =
      ending === 'stalemate' || ending === 'tick-limit' ? Status.Truncated : Status.Terminated;
    return { ...finished, game, recording, lastState: trueStates([episode]) };
  }

  #finish(episode: Episode): Pick<Ending, 'recording' | 'lastObservations'> {
    const { frame } = this;
    const recording = episode.finish();
    const lastObservations = [];
    for (const player of episode.lastObservations()) {
      lastObservations.push({ player, bytes: frame.copyOfObservation(episode.row) });
      frame.completeTurn(episode.row, player, Code.Stay);
      if (!this.#options.observesEveryPlayer) break;
    }
    return { recording, lastObservations };
  }
}
