import { type TableRow, tableOf } from '../../analysis/table.ts';
import type { ByTeam, Finding } from '../../analysis/tally.ts';
import { describeCost, describeRecord, describeView, findingsHeading } from '../../analysis/wording.ts';
import { analyzeTeams } from '../../api/analyze.ts';
import type { ANALYZE } from '../../api/operations.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { printable } from '../../game/text.ts';
import { keepHeapsSmall } from '../../process/heap.ts';
import type { Analysis } from '../../schedule/analyze.ts';
import { tableLines } from '../../terminal/table.ts';
import { wrap } from '../../terminal/text.ts';
import { count, describeSettings } from '../../terminal/wording.ts';
import { printJson, warn } from '../output.ts';
import { runStoppably } from '../terminal.ts';

const INDENT = '   ';
const WIDEST_TEXT = 100;

/** Text is wrapped only for a terminal, so that a script finds each finding on one line. */
function findingParagraph(finding: Finding, index: number): string {
  const columns = process.stdout.isTTY ? Math.min(process.stdout.columns, WIDEST_TEXT) : Infinity;
  const sentences = [finding.text, describeCost(finding), `${describeView(finding, 'real')} To watch:`];
  const lines = [...sentences.flatMap((text) => wrap(text, columns - INDENT.length)), `  ${finding.command}`];
  return `${index + 1}. ${lines.join(`\n${INDENT}`)}`;
}

function report(analysis: Analysis, names: ByTeam<string>): string[] {
  const { games, findings, stoppedBy, stats } = analysis;
  const played = `${stoppedBy === 'interrupt' ? 'interrupted after ' : ''}${count(games, 'game')}`;
  const title = `${names.a} v ${names.b}: ${played} (${describeSettings(analysis)})`;
  if (games === 0) return [title];
  const table = tableLines<TableRow>(
    [
      { title: '', cell: ({ label }) => label, text: true },
      { title: names.a, cell: ({ a }) => a },
      { title: names.b, cell: ({ b }) => b },
    ],
    tableOf(stats, games),
  );
  return [
    `${title}\n${describeRecord(analysis)}`,
    `${findingsHeading(names.a, findings, games)}${findings.length > 0 ? ':' : '.'}`,
    ...findings.map(findingParagraph),
    table.join('\n'),
  ];
}

export default async function analyze(teams: string[], options: OptionsOf<typeof ANALYZE>): Promise<void> {
  keepHeapsSmall();
  const { html, events, json } = options;
  const { analysis, names } = await runStoppably(options, (controls, caller) =>
    analyzeTeams(teams, { ...options, ...controls }, caller),
  );
  if (analysis.forfeitsFor > 0)
    warn(
      `${names.b} forfeited ${count(analysis.forfeitsFor, 'game')}. Analyze it as the first team to see why.`,
    );
  if (json) return printJson(analysis);
  if (analysis.games === 0) return console.log(report(analysis, names)[0]);
  const written = [html, events].flatMap((path) => (path === undefined ? [] : printable(path)));
  const ending = written.length > 0 ? `Wrote ${written.join(' and ')}.` : 'Add --html FILE for heat maps.';
  console.log([...report(analysis, names), ending].join('\n\n'));
}
