// The analysis of games that have been played already.
import type { Recording } from '../game/match.ts';
import { Counter } from '../game/measures/counter.ts';
import { startOf } from '../game/playback.ts';
import type { Side } from '../game/team.ts';
import { type AnalysisReport, AnalysisTally } from './tally.ts';

/**
 * Needs no teams, only each game's actions and the side that the analysed team played. The games have the same
 * rules. A finding's `game` is an index into them.
 */
export function analyzeRecordings(games: Iterable<{ recording: Recording; side: Side }>): AnalysisReport {
  const tally = new AnalysisTally();
  for (const { recording, side } of games) {
    const game = startOf(recording);
    const tracker = game.track((pitch, formation) => new Counter(pitch, formation, 'maps'));
    for (const action of recording.actions) game.play(action);
    tracker.finish();
    tally.add({ result: recording.result, measures: tracker.listener.measuresAfter(tracker.turns) }, side);
  }
  return tally.report;
}
