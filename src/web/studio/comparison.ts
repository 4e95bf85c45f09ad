import { signal } from '@preact/signals';
import { type AnalysisReport, AnalysisTally } from '../../analysis/tally.ts';
import type { Recording } from '../../game/match.ts';
import type { GameResult } from '../../game/result.ts';
import { otherSide, type Side } from '../../game/team.ts';
import { PairCollector, pairedGames } from '../../schedule/pairs.ts';
import { Tally, type TallyReport } from '../../stats/tally.ts';
import type { StudioFixture } from '../sandbox/messages.ts';
import { playInSandbox } from '../sandbox/play.ts';
import { needsServer, type TeamsAtHand, withValuesChecked } from './games.ts';
import { fetchComparison } from './server.ts';
import { valuesBySide } from './values.ts';

export const COMPARED_GAMES = 100;

export const swapped = (fixture: StudioFixture): StudioFixture => ({
  ...fixture,
  west: fixture.east,
  east: fixture.west,
  params: valuesBySide((side) => fixture.params?.[otherSide(side)]),
});

/** The games that `gridsoccer compare WEST EAST` plays for a fixture's teams, settings and seed. */
export class StudioComparison {
  /** The team that is measured is west. */
  readonly fixture: StudioFixture;
  /** As they were when it began. The editor and the files may have moved on. */
  readonly teams: TeamsAtHand;
  readonly running = signal(true);
  readonly report = signal<TallyReport | undefined>(undefined);
  /** Of the same games, once they have been played. */
  readonly analysis = signal<AnalysisReport | undefined>(undefined);
  readonly #stopping = new AbortController();

  constructor(fixture: StudioFixture, teams: TeamsAtHand) {
    this.fixture = fixture;
    this.teams = teams;
  }

  /** One of its games, with the measured team on this side. */
  gameWith(seed: number, side: Side, fixture = this.fixture): StudioFixture {
    return { ...(side === 'west' ? fixture : swapped(fixture)), seed };
  }

  /** Throws if a team cannot be loaded. */
  async run(): Promise<void> {
    const { signal } = this.#stopping;
    try {
      await (needsServer(this.fixture, this.teams) ? this.#askServer(signal) : this.#playHere(signal));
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
    const measured: StudioFixture = {
      ...(await withValuesChecked(this.fixture, this.teams)),
      measure: 'maps',
    };
    const { west, east, seed } = measured;
    const fixtures = Array.from(pairedGames(west, east, seed, COMPARED_GAMES), (game) =>
      this.gameWith(game.seed, game.side, measured),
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
    await playInSandbox({ fixtures, team: this.teams.editor, keep: 'result', signal, onGame });
    this.analysis.value = analysis.report;
  }
}
