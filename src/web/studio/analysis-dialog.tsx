import type { AnalysisReport, ByTeam, Finding } from '../../analysis/tally.ts';
import { findingsHeading } from '../../analysis/wording.ts';
import type { Rules } from '../../game/team.ts';
import { analysisFigures } from '../../pages/analysis-figures.ts';
import { count } from '../../terminal/wording.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';

interface AnalysisProps {
  readonly analysis: AnalysisReport;
  readonly names: ByTeam<string>;
  readonly rules: Rules;
  /** Without it the teams have changed, and the findings' games with them. */
  onWatch?(finding: Finding): void;
  onClose(): void;
}

export function AnalysisDialog({ analysis, names, rules, onWatch, onClose }: AnalysisProps) {
  const { findings, games } = analysis;
  return (
    <Dialog title={`Analysis of ${count(games, 'game')}`} onClose={onClose}>
      <div class="analysis">
        <h2>{findingsHeading(names.a, findings, games)}</h2>
        <ol>
          {findings.map((finding) => (
            <li key={finding.kind}>
              <p>{finding.text}</p>
              {onWatch && (
                <Button icon="play" label="Watch a typical moment" onClick={() => onWatch(finding)} />
              )}
            </li>
          ))}
        </ol>
        {/* The template has escaped every name. */}
        <div dangerouslySetInnerHTML={{ __html: analysisFigures(analysis, names, rules).markup }} />
      </div>
    </Dialog>
  );
}
