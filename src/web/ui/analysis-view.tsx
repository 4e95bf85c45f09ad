import type { AnalysisReport, ByTeam, Finding } from '../../analysis/tally.ts';
import { describeCost, describeView, findingsHeading } from '../../analysis/wording.ts';
import type { Rules } from '../../game/team.ts';
import { analysisFigures } from '../../pages/analysis-figures.ts';
import { Button } from './button.tsx';

export interface AnalysisProps {
  readonly analysis: AnalysisReport;
  readonly names: ByTeam<string>;
  readonly rules: Rules;
  /** Without it the findings' games cannot be shown. */
  onWatch?(finding: Finding): void;
}

export function AnalysisView({ analysis, names, rules, onWatch }: AnalysisProps) {
  const { findings, games } = analysis;
  return (
    <div class="analysis">
      <h2>{findingsHeading(names.a, findings, games)}</h2>
      <ol>
        {findings.map((finding) => (
          <li key={finding.kind}>
            <p class="flaw">{finding.text}</p>
            <p class="cost">{describeCost(finding)}</p>
            {onWatch && <p class="faint">{describeView(finding, 'turned')}</p>}
            {onWatch && (
              <Button icon="play" label="Watch a typical moment" onClick={() => onWatch(finding)} />
            )}
          </li>
        ))}
      </ol>
      {/* The template has escaped every name. */}
      <div dangerouslySetInnerHTML={{ __html: analysisFigures(analysis, names, rules).markup }} />
    </div>
  );
}
