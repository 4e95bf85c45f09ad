import { signal } from '@preact/signals';
import type { Recording } from '../../game/match.ts';
import type { Side } from '../../game/team.ts';
import { pairSeed } from '../../stats/pairs.ts';
import { Tally, type TallyReport } from '../../stats/tally.ts';
import type { Fixture } from '../sandbox/messages.ts';
import { playInSandbox } from '../sandbox/play.ts';
import { needsServer, type TeamsAtHand } from './games.ts';
import { fetchComparison } from './server.ts';

export const COMPARED_GAMES = 100;

export const swapped = (fixture: Fixture): Fixture => ({
  ...fixture,
  west: fixture.east,
  east: fixture.west,
});

/** The games that `gridsoccer compare WEST EAST` plays for a fixture's teams, settings and seed. */
export class Comparison {
  /** The team that is measured is west. */
  readonly fixture: Fixture;
  /** As they were when it began. The editor and the files may have moved on. */
  readonly teams: TeamsAtHand;
  readonly running = signal(true);
  readonly report = signal<TallyReport | undefined>(undefined);
  readonly #stopping = new AbortController();

  constructor(fixture: Fixture, teams: TeamsAtHand) {
    this.fixture = fixture;
    this.teams = teams;
  }

  /** One of its games, with the measured team on this side. */
  gameWith(seed: number, side: Side): Fixture {
    return { ...(side === 'west' ? this.fixture : swapped(this.fixture)), seed };
  }

  /** Throws if a team cannot be loaded. */
  async run(): Promise<void> {
    const { signal } = this.#stopping;
    try {
      if (!needsServer(this.fixture, this.teams)) await this.#playHere(signal);
      else this.report.value = await fetchComparison(this.fixture, COMPARED_GAMES, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.running.value = false;
    }
  }

  stop(): void {
    this.#stopping.abort();
  }

  async #playHere(signal: AbortSignal): Promise<void> {
    const fixtures = Array.from({ length: COMPARED_GAMES }, (_, game) =>
      this.gameWith(pairSeed(this.fixture.seed, game >> 1), game % 2 === 0 ? 'west' : 'east'),
    );
    const tally = new Tally();
    let asWest: Recording | undefined;
    const onGame = (game: Recording) => {
      if (asWest) tally.addPair(asWest.result, game.result);
      // A timeout ends the run, even in the middle of a pair.
      const unpaired =
        !asWest && game.result.fault?.side === 'west'
          ? ({ result: game.result, side: 'west' } as const)
          : undefined;
      this.report.value = { ...tally.report, firstFault: tally.report.firstFault ?? unpaired };
      asWest = asWest ? undefined : game;
    };
    await playInSandbox({ fixtures, team: this.teams.editor, keep: 'result', signal, onGame });
  }
}
