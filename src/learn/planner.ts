// What an environment's next episodes will be: the scenario, the opponents and the expert.
import { deriveSeed, MAX_SEED } from '../game/chance.ts';
import { RULE_SETS } from '../game/game-settings.ts';
import { type Settings, settle } from '../game/options.ts';
import { TURNS } from '../game/position.ts';
import { isBenched, type Scenario, turnedScenario } from '../game/scenario.ts';
import { SIDES, type Side } from '../game/team.ts';
import type { TeamHost } from '../judge/team-host.ts';
import type { EpisodePlan } from './episode.ts';
import type { LoadedTeams, TeamSource } from './loaded-teams.ts';

export interface PlannerOptions extends Partial<Settings> {
  /** With `both` there is no opponent, and rewards are west's. */
  readonly side: Side | 'random' | 'both';
}

export interface WeightedTeam {
  readonly team: string;
  readonly weight: number;
}

export interface Choices {
  /** As for a learner on the west side. */
  readonly scenario?: Scenario;
  /** Each game draws one by weight. */
  readonly opponents: readonly { readonly source: TeamSource; readonly weight: number }[];
  readonly expert?: TeamHost;
}

/** Streams of a game's seed, far from those that games, teams and comparisons use. */
const enum Stream {
  NextSeed = -2,
  Opponent = -3,
  Side = -4,
}

/** No two seeds have the same successor. It is in the same half of all seeds, so the other half can be held out. */
export function seedAfter(seed: number): number {
  let next = seed;
  do next = deriveSeed(next, Stream.NextSeed);
  while (next >>> 31 !== seed >>> 31);
  return next;
}

/** A setter that throws has changed nothing. */
export class Planner {
  /** Its seed is not used. */
  readonly settings: Settings;
  choices: Choices = { opponents: [] };
  readonly #side: PlannerOptions['side'];
  readonly #teams: LoadedTeams;

  constructor(options: PlannerOptions, teams: LoadedTeams) {
    this.settings = settle(options);
    this.#side = options.side;
    this.#teams = teams;
  }

  /** Returns, for each of the eight players, whether it is the learner's and off the bench. */
  setScenario(scenario: Scenario | undefined): boolean[] {
    const own: readonly Side[] = this.#side === 'both' ? SIDES : [this.#side === 'east' ? 'east' : 'west'];
    const played = this.#scenarioFor(own[0], scenario);
    const playing = TURNS.map((turn) => own.includes(turn.side) && !isBenched(played, turn));
    if (!playing.includes(true))
      throw new RangeError("scenario benches all of the learner's players, who are those of west");
    this.choices = { ...this.choices, scenario };
    return playing;
  }

  async setOpponents(given: readonly WeightedTeam[]): Promise<void> {
    const reading = given.map(async ({ team, weight }) => ({ source: await this.#teams.read(team), weight }));
    // If several fail, the error is then that of the first in the list.
    await Promise.allSettled(reading);
    this.choices = { ...this.choices, opponents: await Promise.all(reading) };
  }

  async setExpert(team: string): Promise<void> {
    this.choices = { ...this.choices, expert: (await this.#teams.read(team)).host };
  }

  async plansFor(seeds: readonly number[]): Promise<EpisodePlan[]> {
    const { scenario, expert } = this.choices;
    const drawn = seeds.map((seed) => this.#drawOpponent(seed));
    for (const source of new Set(drawn)) if (source) await this.#teams.refresh(source);
    return seeds.map((seed, index) => {
      const asked = this.#side === 'both' ? 'west' : this.#side;
      const side = asked === 'random' ? SIDES[deriveSeed(seed, Stream.Side) & 1] : asked;
      const settings = { ...this.settings, scenario: this.#scenarioFor(side, scenario), seed };
      return { settings, side, opponent: drawn[index]?.host, expert };
    });
  }

  #scenarioFor(side: Side, scenario: Scenario | undefined): Scenario | undefined {
    return scenario && side === 'east'
      ? turnedScenario(scenario, RULE_SETS[this.settings.rules].field)
      : scenario;
  }

  #drawOpponent(seed: number): TeamSource | undefined {
    const { opponents } = this.choices;
    const chance = deriveSeed(seed, Stream.Opponent) / (MAX_SEED + 1);
    const drawn = chance * opponents.reduce((sum, { weight }) => sum + weight, 0);
    let total = 0;
    for (const { source, weight } of opponents) {
      total += weight;
      if (drawn < total) return source;
    }
    return undefined;
  }
}
