import { useSignal } from '@preact/signals';
import type { Finding } from '../../analysis/tally.ts';
import type { LossAnalysis } from '../../league/routes.ts';
import { count } from '../../terminal/wording.ts';
import { AnalysisView } from '../ui/analysis-view.tsx';
import { Button } from '../ui/button.tsx';
import { viewOfFinding } from '../watch/finding-view.ts';
import { viewFields } from '../watch/view-state.ts';
import { useAction } from './action.tsx';
import { gamePage } from './address.ts';
import { call } from './calls.ts';
import { summary } from './live.ts';
import { Section } from './parts.tsx';

/** On request, since the server may have to play the games again. */
export function Losses({ version, name }: { version: number; name: string }) {
  const { run, isBusy, report } = useAction('The losses were not analyzed');
  const analysis = useSignal<LossAnalysis | undefined>(undefined);
  const analyze = () =>
    run(async () => {
      analysis.value = await call('GET /api/me/analysis');
      const games = analysis.value.report?.games;
      return games
        ? `From the latest ${count(games, 'loss', 'losses')} of version ${version}.`
        : `Version ${version} has lost no rated game.`;
    });
  const found = analysis.value?.report;
  const rules = summary.value?.rules;

  function watch(finding: Finding) {
    const id = analysis.value?.games[found?.findings.indexOf(finding) ?? -1];
    location.hash = gamePage(id ?? '', viewFields({ drawings: [], speed: 1, ...viewOfFinding(finding) }));
  }

  const label = isBusy ? 'Analyzing…' : 'Analyze my losses';
  return (
    <Section title="Why you lose" tools={<Button icon="chart" label={label} onClick={analyze} />}>
      {!analysis.value && (
        <p class="faint">
          What cost the most in your latest losses, with a moment of each to watch, and heat maps.
        </p>
      )}
      {report}
      {found && rules && (
        <AnalysisView analysis={found} names={{ a: name, b: 'Opponents' }} rules={rules} onWatch={watch} />
      )}
    </Section>
  );
}
