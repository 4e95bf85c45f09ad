import { signal } from '@preact/signals';
import { type AnalysisReport, AnalysisTally } from '../../analysis/tally.ts';
import type { Recording } from '../../game/match.ts';
import { otherSide, type Side } from '../../game/team.ts';
import { pairSeed } from '../../stats/pairs.ts';
import { Tally, type TallyReport } from '../../stats/tally.ts';
import type { Fixture } from '../sandbox/messages.ts';
import { playInSandbox } from '../sandbox/play.ts';
import { needsServer, type TeamsAtHand, withValuesChecked } from './games.ts';
import { fetchComparison } from './server.ts';
import { valuesBySide } from './values.ts';

export const COMPARED_GAMES = 100;

export const swapped = (fixture: Fixture): Fixture => ({
  ...fixture,
  west: fixture.east,
  east: fixture.west,
  params: valuesBySide((side) => fixture.params?.[otherSide(side)]),
});

/** The games that `gridsoccer compare WEST EAST` plays for a fixture's teams, settings and seed. */
export class Comparison {
  /** The team that is measured is west. */
  readonly fixture: Fixture;
  /** As they were when it began. The editor and the files may have moved on. */
  readonly teams: TeamsAtHand;
  readonly running = signal(true);
  readonly report = signal<TallyReport | undefined>(undefined);
  /** Of the same games, once they have been played. */
  readonly analysis = signal<AnalysisReport | undefined>(undefined);
  readonly #stopping = new AbortController();

  constructor(fixture: Fixture, teams: TeamsAtHand) {
    this.fixture = fixture;
    this.teams = teams;
  }

  /** One of its games, with the measured team on this side. */
  gameWith(seed: number, side: Side, fixture = this.fixture): Fixture {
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
    const measured: Fixture = { ...(await withValuesChecked(this.fixture, this.teams)), measure: 'maps' };
    const fixtures = Array.from({ length: COMPARED_GAMES }, (_, game) =>
      this.gameWith(pairSeed(this.fixture.seed, game >> 1), game % 2 === 0 ? 'west' : 'east', measured),
    );
    const tally = new Tally();
    const analysis = new AnalysisTally();
    let asWest: Recording | undefined;
    const onGame = (game: Recording) => {
      analysis.add(game, asWest ? 'east' : 'west');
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
    this.analysis.value = analysis.report;
  }
}
