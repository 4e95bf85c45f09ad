import { signal } from '@preact/signals';
import type { Recording } from '../../game/match.ts';
import type { Settings } from '../../game/options.ts';
import { pairSeed } from '../../stats/pairs.ts';
import { type SidedGame, type Summary, Tally } from '../../stats/tally.ts';
import type { TeamSource } from '../sandbox/languages.ts';
import { type Fixture, MINE } from '../sandbox/messages.ts';
import { playInSandbox } from '../sandbox/play.ts';

export const COMPARED_GAMES = 100;

/** The editor's team against one opponent, in the games that `gridsoccer compare` plays for the same seed. */
export class Comparison {
  readonly opponent: string;
  readonly settings: Settings;
  /** The text that is being compared. The editor may have moved on. */
  readonly team: TeamSource;
  readonly running = signal(true);
  readonly summary = signal<Summary | undefined>(undefined);
  readonly worstLoss = signal<SidedGame | undefined>(undefined);
  /** The first game in which the editor's team had a fault. */
  readonly faulty = signal<SidedGame | undefined>(undefined);
  readonly #stopping = new AbortController();

  constructor(opponent: string, settings: Settings, team: TeamSource) {
    this.opponent = opponent;
    this.settings = settings;
    this.team = team;
  }

  fixtureOf({ result: { seed }, side }: { result: { seed: number }; side: SidedGame['side'] }): Fixture {
    return { ...this.settings, seed, west: this.opponent, east: this.opponent, [side]: MINE };
  }

  /** Throws if the team cannot be loaded. */
  async run(): Promise<void> {
    const fixtures = Array.from({ length: COMPARED_GAMES }, (_, game) => {
      const seed = pairSeed(this.settings.seed, game >> 1);
      return this.fixtureOf({ result: { seed }, side: game % 2 === 0 ? 'west' : 'east' });
    });
    const tally = new Tally();
    let asWest: Recording | undefined;
    const onGame = (game: Recording) => {
      const side = asWest ? 'east' : 'west';
      if (game.result.fault?.side === side) this.faulty.value ??= { result: game.result, side };
      if (asWest) {
        tally.addPair(asWest.result, game.result);
        this.summary.value = tally.summary;
        this.worstLoss.value = tally.worstLoss;
      }
      asWest = asWest ? undefined : game;
    };
    const { signal } = this.#stopping;
    try {
      await playInSandbox({ fixtures, team: this.team, keep: 'result', signal, onGame });
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.running.value = false;
    }
  }

  stop(): void {
    this.#stopping.abort();
  }
}
