import { type Signal, signal } from '@preact/signals';
import { type AnalysisReport, AnalysisTally } from '../../analysis/tally.ts';
import type { Recording } from '../../game/match.ts';
import type { GameResult } from '../../game/result.ts';
import type { Side } from '../../game/team.ts';
import { PairCollector, pairedGames } from '../../schedule/pairs.ts';
import { Tally, type TallyReport } from '../../stats/tally.ts';
import type { StudioFixture } from '../sandbox/messages.ts';
import { playInSandbox } from '../sandbox/play.ts';
import { needsServer } from './games.ts';
import type { Origin } from './origin.ts';
import { fetchComparison } from './server.ts';
import { facing } from './subject.ts';

export const COMPARED_GAMES = 100;

/** The games that `gridsoccer compare WEST EAST` plays for a fixture's teams, settings and seed. */
export class StudioComparison {
  /** The team that is measured is west. */
  readonly origin: Signal<Origin>;
  readonly running = signal(true);
  readonly report = signal<TallyReport | undefined>(undefined);
  /** Of the same games, once they have been played. */
  readonly analysis = signal<AnalysisReport | undefined>(undefined);
  readonly #stopping = new AbortController();

  constructor(origin: Origin) {
    this.origin = signal(origin);
  }

  get fixture(): StudioFixture {
    return this.origin.value.fixture;
  }

  /** One of its games, with the measured team on this side. */
  gameWith(seed: number, side: Side): StudioFixture {
    return { ...facing(side, this.fixture), seed };
  }

  /** Throws if a team cannot be loaded, or its values cannot be settled. */
  async run(settle: (origin: Origin) => Promise<Origin>): Promise<void> {
    const { signal } = this.#stopping;
    try {
      this.origin.value = await settle(this.origin.value);
      signal.throwIfAborted();
      await (needsServer(this.origin.value) ? this.#askServer(signal) : this.#playHere(signal));
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.running.value = false;
    }
  }

  stop(): void {
    this.#stopping.abort();
  }

  async #askServer(signal: AbortSignal): Promise<void> {
    const { analysis, ...report } = await fetchComparison(this.fixture, COMPARED_GAMES, signal);
    this.report.value = report;
    this.analysis.value = analysis;
  }

  async #playHere(signal: AbortSignal): Promise<void> {
    const { west, east, seed } = this.fixture;
    const fixtures = Array.from(
      pairedGames(west, east, seed, COMPARED_GAMES),
      (game): StudioFixture => ({ ...this.gameWith(game.seed, game.side), measure: 'maps' }),
    );
    const tally = new Tally();
    const analysis = new AnalysisTally();
    const collector = new PairCollector<GameResult>();
    const onGame = (game: Recording) => {
      const { result } = game;
      const [pair] = collector.add([result]);
      analysis.add(game, pair ? 'east' : 'west');
      if (pair) tally.addPair(...pair);
      // A timeout ends the run, even in the middle of a pair.
      const unpaired =
        !pair && result.fault?.side === 'west' ? ({ result, side: 'west' } as const) : undefined;
      this.report.value = { ...tally.report, firstFault: tally.report.firstFault ?? unpaired };
    };
    await playInSandbox({ fixtures, team: this.origin.value.editor, keep: 'result', signal, onGame });
    this.analysis.value = analysis.report;
  }
}
