import { useState } from 'preact/hooks';
import type { ByTeam, Finding } from '../../analysis/tally.ts';
import { faultsOf } from '../../game/result.ts';
import type { Verdict } from '../../stats/pairs.ts';
import type { SidedGame, Summary } from '../../stats/tally.ts';
import {
  describeSettings,
  describeShareInterval,
  nameWithValues,
  wholePercent,
} from '../../terminal/wording.ts';
import type { StudioFixture } from '../sandbox/messages.ts';
import { Button } from '../ui/button.tsx';
import { viewOfFinding } from '../watch/finding-view.ts';
import { FAULT_WORDS } from '../watch/words.ts';
import { AnalysisDialog } from './analysis-dialog.tsx';
import { COMPARED_GAMES, type StudioComparison } from './comparison.ts';
import { OldMark } from './old-mark.tsx';
import type { Studio } from './state.ts';

const VERDICTS: Readonly<Record<Verdict, string>> = {
  better: 'is better than',
  worse: 'is worse than',
  undecided: 'is too close to call against',
};

/** The verdict rests on the points, so they are the large figure. */
function PointShare({ summary }: { summary: Summary }) {
  const { pointShare, pointShareInterval, wins, losses, draws, games } = summary;
  const [low, high] = pointShareInterval;
  return (
    <div class={`point-share ${summary.verdict}`}>
      <output aria-label="Share of the points" aria-live="off">
        {wholePercent(pointShare)}
      </output>
      <div class="interval" style={{ '--low': low, '--high': high, '--rate': pointShare }} />
      <p class="faint">
        {`Its share of the points, with a 95% interval of ${describeShareInterval(pointShareInterval, 0)}. Won ${wins}, lost ${losses} and drew ${draws} of ${games}.`}
      </p>
    </div>
  );
}

const namesIn = (studio: Studio, { west, east, params }: StudioFixture): ByTeam<string> => ({
  a: nameWithValues(studio.labelOf(west), params?.west),
  b: nameWithValues(studio.labelOf(east), params?.east),
});

function headline(studio: Studio, { fixture, running, report }: StudioComparison): string {
  const { a: team, b } = namesIn(studio, fixture);
  const opponent = b === team ? 'itself' : b;
  if (running.value) return `${team} is playing ${COMPARED_GAMES} games against ${opponent}…`;
  const summary = report.value?.summary;
  return `${team} ${summary?.games === COMPARED_GAMES ? VERDICTS[summary.verdict] : 'stopped early against'} ${opponent}`;
}

function FirstFault({ game: { result, side } }: { game: SidedGame }) {
  const fault = faultsOf(result).find((each) => each.side === side);
  if (!fault) return null;
  const what = fault === result.fault ? `forfeited for ${FAULT_WORDS[fault.kind]}` : 'failed in gameOver';
  return <p class="forfeits">{`It ${what}: ${fault.message}`}</p>;
}

function Analyze({ studio, comparison }: { studio: Studio; comparison: StudioComparison }) {
  const [isOpen, setOpen] = useState(false);
  const { fixture, origin } = comparison;
  const analysis = comparison.analysis.value;
  if (!analysis?.games) return null;
  function watch(finding: Finding): void {
    const { at, turned } = viewOfFinding(finding);
    setOpen(false);
    studio.viewing.turned.value = turned;
    studio.watchGameOf(comparison, finding.seed, finding.side, at);
  }
  return (
    <>
      <Button icon="zoom" label="Analyze" onClick={() => setOpen(true)} />
      {isOpen && (
        <AnalysisDialog
          analysis={analysis}
          names={namesIn(studio, fixture)}
          rules={fixture.rules}
          onWatch={studio.isOld(origin.value) ? undefined : watch}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

export function ComparisonCard({ studio }: { studio: Studio }) {
  const comparison = studio.comparison.value;
  if (!comparison) return null;
  const running = comparison.running.value;
  const { summary, worstLoss, firstFault } = comparison.report.value ?? {};
  const change = studio.changeSinceComparison.value;
  const { west, east } = comparison.fixture;
  const game = firstFault ?? worstLoss;
  return (
    <section
      class={`comparison ${studio.writing.value ? '' : 'card'} ${change ? 'old' : ''}`}
      aria-label="Comparison"
      aria-busy={running}
    >
      {change && <OldMark change={change} />}
      <header class="row apart">
        <div>
          <h2 aria-live="polite">{headline(studio, comparison)}</h2>
          <p class="faint">{describeSettings(comparison.fixture)}</p>
        </div>
        <Button
          icon="close"
          label={running ? 'Stop the comparison' : 'Close the comparison'}
          look="icon"
          onClick={() => studio.endComparison()}
        />
      </header>
      {summary && summary.games > 0 && <PointShare summary={summary} />}
      {firstFault && <FirstFault game={firstFault} />}
      <footer class="row wrap">
        <Analyze studio={studio} comparison={comparison} />
        {!running && game && !studio.isOld(comparison.origin.value) && (
          <Button
            icon="play"
            label={firstFault ? 'Watch the fault' : 'Watch the worst loss'}
            onClick={() => studio.watchGameOf(comparison, game.result.seed, game.side)}
          />
        )}
        {west === east && !change && (
          <p class="faint">{`The measured team is ${studio.subject.value} in the game on show.`}</p>
        )}
      </footer>
    </section>
  );
}
