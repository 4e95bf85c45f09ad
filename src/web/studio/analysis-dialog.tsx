import { ABOUT_MAPS, heatMapsOf } from '../../analysis/heat-maps.ts';
import { tableOf } from '../../analysis/table.ts';
import type { AnalysisReport, ByTeam, Finding } from '../../analysis/tally.ts';
import { findingsHeading } from '../../analysis/wording.ts';
import { FIELDS } from '../../game/field.ts';
import type { Rules } from '../../game/team.ts';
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

function Findings({ analysis: { findings, games }, names, onWatch }: AnalysisProps) {
  return (
    <section>
      <h3>{findingsHeading(names.a, findings, games)}</h3>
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
    </section>
  );
}

function HeatMaps({ analysis, names, rules, team }: AnalysisProps & { team: 'a' | 'b' }) {
  return (
    <section>
      <h3>{names[team]}</h3>
      <div class="heat-maps">
        {heatMapsOf(analysis.maps[team], FIELDS[rules]).map(({ title, source }) => (
          <figure key={title}>
            <img src={source} alt="Heat map" />
            <figcaption class="faint">{title}</figcaption>
          </figure>
        ))}
      </div>
    </section>
  );
}

function Figures({ analysis: { stats, games }, names }: AnalysisProps) {
  return (
    <table>
      <thead>
        <tr>
          <td />
          <th scope="col">{names.a}</th>
          <th scope="col">{names.b}</th>
        </tr>
      </thead>
      <tbody>
        {tableOf(stats, games).map(({ label, a, b }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{a}</td>
            <td>{b}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function AnalysisDialog(props: AnalysisProps) {
  return (
    <Dialog title={`Analysis of ${count(props.analysis.games, 'game')}`} onClose={props.onClose}>
      <div class="analysis">
        <Findings {...props} />
        <p class="faint">{ABOUT_MAPS}</p>
        <HeatMaps {...props} team="a" />
        <HeatMaps {...props} team="b" />
        <Figures {...props} />
      </div>
    </Dialog>
  );
}
