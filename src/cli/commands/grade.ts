import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Grading, type GradingCaller, runGrading } from '../../api/grade.ts';
import type { GRADE } from '../../api/operations.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { aliasKeyLines } from '../../entries/aliases.ts';
import { valuesLines } from '../../entries/params.ts';
import { SOURCES } from '../../entries/plagiarism-sources.ts';
import { printable, printableLines } from '../../game/text.ts';
import { adviceFor } from '../../marks/advice.ts';
import type { Assessment, Series } from '../../marks/assessment.ts';
import { describeShare, isUntimed } from '../../marks/lateness.ts';
import {
  commandsFor,
  describeCloseness,
  describeMarks,
  describeNextThreshold,
  describeScale,
  describeScore,
} from '../../marks/wording.ts';
import { FEEDBACK, GRADEBOOKS } from '../../results/folder.ts';
import { type TableColumn, tableLines } from '../../terminal/table.ts';
import { fit } from '../../terminal/text.ts';
import { count, describeSettings, percent } from '../../terminal/wording.ts';
import { announceClass } from '../class-run.ts';
import { namesOf } from '../downloads.ts';
import { printJson, warn } from '../output.ts';
import { runResumably } from '../terminal.ts';

type GradeFlags = OptionsOf<typeof GRADE>;

const ABOUT_GRADEBOOK: Readonly<Record<string, string>> = {
  [GRADEBOOKS.all]: 'Grades  ',
  [GRADEBOOKS.canvas]: 'Canvas  ',
  [GRADEBOOKS.moodle]: 'Moodle  ',
};

const STATUS_REMARKS: Readonly<Record<Assessment['status'], string>> = {
  graded: '',
  disqualified: 'disqualified',
  rejected: 'did not play',
  absent: 'handed in nothing',
  marked: 'your mark',
  excused: 'excused',
  held: 'held',
};

function callerFor(flags: GradeFlags): GradingCaller {
  return {
    ...announceClass(flags),
    scheduled({ entries, terms }, opponents, unplayed) {
      const mayGrow =
        unplayed > 0 &&
        opponents.some(
          ({ criterion, checkpoints }) => criterion.thresholds.length > 0 && checkpoints.length > 1,
        );
      const games = `${count(unplayed, 'game')} to play${mayGrow ? ', and more for close results' : ''}`;
      console.error(`${count(entries.length, 'entry', 'entries')}, ${games} (${describeSettings(terms)})\n`);
    },
  };
}

function classReport({ assessments, opponents, result }: Grading): string[] {
  const students: TableColumn<Assessment> = {
    title: 'Student',
    text: true,
    cell: ({ students }) => fit(students.map(({ name }) => name).join(', '), 28),
  };
  const table = tableLines<Assessment>(
    [
      ...(assessments.some((assessment) => assessment.students.length > 0) ? [students] : []),
      { title: 'Id', text: true, cell: ({ id }) => id },
      ...opponents.map(({ id }, index) => ({
        title: printable(id),
        cell: ({ series }: Assessment) =>
          series[index] ? percent(series[index].tally.summary.winRate) : '-',
      })),
      { title: 'Score', cell: ({ score }) => score ?? '-' },
      { title: '', text: true, cell: remarksOn },
    ],
    assessments,
  );
  const summary = `${count(result.games, 'game')}. Under each opponent is the win rate, and scores are out of ${result.outOf}.`;
  return [table.join('\n'), summary];
}

function remarksOn({ status, penalty, series, students }: Assessment): string {
  const forfeits = series.reduce((sum, { tally }) => sum + tally.summary.forfeitsAgainst, 0);
  const remarks = [
    STATUS_REMARKS[status],
    forfeits > 0 && count(forfeits, 'forfeit'),
    penalty ? `late, less ${describeShare(penalty)}` : students.some(({ late }) => late) && 'late',
  ];
  return remarks.filter(Boolean).join(', ');
}

/** All that changed a mark, or might have been expected to, apart from the games. */
function notesReport({ assessments, rubric }: Grading): string {
  const lines = assessments
    .filter(({ notes }) => notes.length > 0)
    .map((each) => `  ${namesOf(each.students) || each.id}: ${each.notes.join(' ').replaceAll('\n', ' ')}`);
  if (lines.length > 0) lines.unshift('Lateness and your decisions, as the students are told of them:');
  const untimed = assessments.filter(
    ({ status, students: [student = { late: false }] }) => status === 'graded' && isUntimed(student, rubric),
  );
  if (rubric.late && untimed.length > 0)
    lines.push(
      `No download or roster says when ${count(untimed.length, 'entry was', 'entries were')} handed in, so the late policy applies there only where you decide it.`,
    );
  return lines.join('\n');
}

function studentReport(
  { assessments: [assessment], result, review, terms }: Grading,
  typed: string,
): string[] {
  const { entry, status, series, reason, students } = assessment;
  const marks = `Score: ${describeScore(assessment, result.outOf)}`;
  if (!entry || !review) return [status === 'disqualified' ? `${marks}. This team is ${reason}.` : marks];
  const table = tableLines<Series>(
    [
      { title: 'Opponent', text: true, cell: ({ opponent }) => printable(opponent.id) },
      { title: 'Games', cell: ({ games }) => games.length },
      { title: 'Win rate', cell: ({ tally }) => percent(tally.summary.winRate) },
      { title: '95% interval', cell: ({ tally }) => tally.summary.interval.map(percent).join(' to ') },
      { title: 'Marks', cell: ({ marks, opponent }) => describeMarks(marks, opponent.criterion.outOf) },
      { title: 'Scale', text: true, cell: ({ opponent }) => describeScale(opponent.criterion) },
    ],
    series,
  );
  const close = series.flatMap((each) => {
    const sentences = [describeNextThreshold(each), describeCloseness(each)].filter(Boolean);
    return sentences.length > 0 ? `${each.opponent.id}: ${sentences.join(' ')}` : [];
  });
  const team = students.length === 0 && resolve(typed) === entry.source ? typed : entry.source;
  const commandFor = commandsFor(entry, team, terms, ({ criterion }) => criterion.source);
  return [table.join('\n'), close.join('\n'), marks, ...adviceFor(assessment, review, commandFor)];
}

function filesReport(
  { assessments, gradebooks, decisions }: Grading,
  { out, gradescope }: GradeFlags,
): string {
  const lines = [
    `Feedback ${join(out, assessments.length === 1 ? assessments[0].page : FEEDBACK)}`,
    ...gradebooks.map((name) => `${ABOUT_GRADEBOOK[name]} ${join(out, name)}`),
    ...(existsSync(decisions.path) ? [`Decide   ${decisions.path}`] : []),
    ...(gradescope ? [`Results  ${gradescope}`] : []),
    ...(existsSync(join(out, SOURCES)) ? [`Sources  ${join(out, SOURCES)}, for MOSS or JPlag`] : []),
    ...aliasKeyLines(out, 'Aliases '),
  ];
  return lines.map(printable).join('\n');
}

/** What makes the gradebook unfit to hand in as it is. */
function warnOfDoubts({ assessments, rubric, opponents, result, decisions }: Grading): void {
  for (const note of result.importNotes) console.error(printable(note));
  if (result.held.length > 0)
    warn(
      `${count(result.held.length, 'entry is', 'entries are')} held with no mark, as listed above. Decide in ${decisions.path}.`,
    );
  for (const [index, { id }] of opponents.entries()) {
    const forfeits = assessments.reduce(
      (sum, { series }) => sum + (series.at(index)?.tally.summary.forfeitsFor ?? 0),
      0,
    );
    if (forfeits > 0)
      warn(
        `the opponent ${id} forfeited ${count(forfeits, 'game')}, which count as wins. Try gridsoccer check on it.${rubric.version > 1 ? '' : ' A rubric with "version: 2" holds the marks that depend on them.'}`,
      );
  }
}

export default async function grade(typed: string[], flags: GradeFlags): Promise<void> {
  const grading = await runResumably({}, (controls) =>
    runGrading(typed, { ...flags, ...controls }, callerFor(flags)),
  );
  if (!grading) return;
  const notes = notesReport(grading);
  if (flags.json) {
    if (notes) console.error(printableLines(notes));
    printJson(grading.result);
  } else {
    const report = grading.assessments.length === 1 ? studentReport(grading, typed[0]) : classReport(grading);
    console.log(
      printableLines(
        [...report, notes, valuesLines(grading.result).join('\n'), filesReport(grading, flags)]
          .filter(Boolean)
          .join('\n\n'),
      ),
    );
  }
  warnOfDoubts(grading);
}
