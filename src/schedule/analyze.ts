// Plays the games of a comparison, and measures them as they are played.
import type { TeamStats } from '../analysis/stats.ts';
import { AnalysisTally, type ByTeam, type Finding } from '../analysis/tally.ts';
import type { Recording } from '../game/match.ts';
import type { Side } from '../game/team.ts';
import type { Runner } from '../judge/job.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { type Comparison, type ComparisonTerms, type GameWatcher, runComparison } from './compare.ts';

/** Maps are many times the size of the counts, and this many games settle a picture. */
export const MOST_GAMES_MAPPED = 1000;

export interface AnalysisOptions extends Omit<ComparisonTerms, 'margin'> {
  readonly maps?: boolean;
  /** Is given each game with its actions, in order. */
  readonly onGame?: (recording: Recording, side: Side, index: number) => void;
}

export interface Analysis extends Comparison {
  readonly stats: ByTeam<TeamStats>;
  /** Team A's costliest flaws: at most three, the worst first. */
  readonly findings: readonly Finding[];
}

/** Closes the runner. The tallies hold the maps and the faults. */
export async function runAnalysis(a: PackedTeam, b: PackedTeam, options: AnalysisOptions, runner?: Runner) {
  const { maps, onGame } = options;
  const measured = new AnalysisTally();
  const watcher: GameWatcher = {
    keep: onGame ? 'actions' : 'result',
    measure: (index) => (maps && index < MOST_GAMES_MAPPED ? 'maps' : 'counts'),
    onGame(recording, side, index) {
      measured.add(recording, side);
      onGame?.(recording, side, index);
    },
  };
  const { comparison, tally } = await runComparison(a, b, options, runner, watcher);
  const analysis: Analysis = { ...comparison, stats: measured.stats, findings: measured.findings };
  return { analysis, tally, measured };
}
