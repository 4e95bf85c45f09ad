// An analysis with all that can go with it: commands, a page and a file of events.
import type { Finding } from '../analysis/tally.ts';
import { RunEvents } from '../files/events.ts';
import { writeOutput } from '../files/output.ts';
import { MAX_REPLAY_TICKS, writeReplay } from '../formats/replay.ts';
import { settleLimits } from '../judge/limits.ts';
import { analysisPage } from '../pages/analysis.ts';
import { playOn, using } from '../run/runners.ts';
import { runAnalysis } from '../schedule/analyze.ts';
import { ANALYZE, DEFAULT_COMPARISON_GAMES } from './operations.ts';
import { checkExports } from './replay.ts';
import type { OptionsOf } from './schema.ts';
import { commandFor, namesOf, type OperationCaller, setUp, type TeamReference } from './setup.ts';

export async function analyzeTeams(
  sources: readonly TeamReference[],
  options: OptionsOf<typeof ANALYZE>,
  caller: OperationCaller,
) {
  const { html, signal, limits, onProgress, games = DEFAULT_COMPARISON_GAMES } = options;
  const { settings, participants, inputs, newRunner } = await setUp(ANALYZE, sources, options, caller);
  const [a, b] = participants;
  checkExports(options, inputs);
  const wantsPage = options.page || html !== undefined;

  async function measure() {
    const events = options.events === undefined ? undefined : new RunEvents(options.events);
    try {
      const terms = {
        ...settings,
        games,
        limits,
        signal,
        onProgress,
        maps: wantsPage,
        onGame: events?.add.bind(events),
      };
      const measured = await runAnalysis(a.team, b.team, terms, newRunner());
      if (measured.analysis.games > 0) events?.commit();
      return measured;
    } finally {
      events?.discard();
    }
  }

  function gameOf({ side, seed }: Finding) {
    const [west, east] = side === 'west' ? [a.team, b.team] : [b.team, a.team];
    return { west, east, settings: { ...settings, seed } };
  }

  function withCommand(finding: Finding): Finding {
    const { west, east, settings } = gameOf(finding);
    const result = { ...settings, west: { params: west.values }, east: { params: east.values } };
    const command = commandFor(a, b, { result, side: finding.side }, options);
    return command ? { ...finding, command: `${command} --tick ${finding.tick}` } : finding;
  }

  const run = await measure();
  const analysis = { ...run.analysis, findings: run.analysis.findings.map(withCommand) };
  const report = { analysis, names: namesOf(a, b), tally: run.tally };
  // A run that was stopped before its first game leaves the earlier files.
  if (!wantsPage || analysis.games === 0) return { ...report, page: undefined };

  // The run kept no actions, so each finding's game is played again.
  const replays: (string | undefined)[] = [];
  await using(newRunner(), signal, async (runner) => {
    for (const finding of analysis.findings) {
      const replay = await playOn(runner, gameOf(finding), settleLimits(limits), 'actions');
      replays.push(replay.result.ticks <= MAX_REPLAY_TICKS ? writeReplay(replay) : undefined);
    }
  }).catch((error) => {
    if (!signal?.aborted) throw error;
  });
  const page = analysisPage({ analysis, names: report.names, maps: run.measured.maps, replays });
  if (html !== undefined) writeOutput(html, page);
  return { ...report, page };
}
