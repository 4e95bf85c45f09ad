// A grading from start to finish.
import { UsageError } from '../common/errors.ts';
import { byText } from '../common/names.ts';
import { paramsById } from '../entries/params.ts';
import { writeWhole } from '../files/output.ts';
import { settingsOf } from '../game/options.ts';
import { gradescopeResults } from '../marks/gradescope.ts';
import { Marking, type Opponent } from '../marks/marking.ts';
import { forEntries, type GradeOptions, loadOpponents, rubricFor, underRubric } from '../marks/opponents.ts';
import { type Outcome, outcomeOfEntry, outcomeOfReject } from '../marks/outcomes.ts';
import { type GradeResult, gradesAndRejections } from '../marks/result.ts';
import { outOfIn, type Rubric } from '../marks/rubric.ts';
import { OUTPUTS, writeFeedback, writeGradebooks } from '../pages/grading-reports.ts';
import {
  type ClassAnnouncer,
  type ClassRun,
  type RunKind,
  startJournal,
  withEntries,
  withRunner,
} from '../results/class-run.ts';
import { disqualifiedAmong } from '../results/rulings.ts';
import { countUnplayed, playUnplayed } from '../results/unplayed.ts';

export interface Announcer extends ClassAnnouncer {
  /** Results that are too close to a threshold will add to `unplayed`. */
  scheduled(run: ClassRun, opponents: readonly Opponent[], unplayed: number): void;
}

function outcomesOf({ entries, rejected, journal, out }: ClassRun, marking: Marking): Outcome[] {
  const disqualified = disqualifiedAmong(entries, journal, out);
  return [
    ...entries.map((entry) => outcomeOfEntry(entry, marking, disqualified.get(entry))),
    ...rejected.map(outcomeOfReject),
  ].sort((a, b) => byText(a.id, b.id));
}

async function gradeEntries(
  run: ClassRun,
  rubric: Rubric,
  opponents: readonly Opponent[],
  options: GradeOptions,
  announcer: Announcer | undefined,
) {
  const { entries, journal, terms, ignored, copies } = run;
  if (entries.length + run.rejected.length === 0) throw new UsageError('there is no submission to grade');
  startJournal(run, options);
  const marking = new Marking(opponents, terms, journal);
  // A violator's games are played all the same, so that a pardon needs nothing more.
  const rulings = disqualifiedAmong(entries, journal, run.out);
  const playing = entries.filter((entry) => rulings.get(entry)?.by !== 'organiser');
  const schedule = { players: [...playing, ...opponents], fixtures: () => marking.fixtures(playing) };
  announcer?.scheduled(run, opponents, countUnplayed(journal, schedule.fixtures()));

  return withRunner(run, options, async (runner) => {
    const listeners = { onProgress: options.onProgress, onMismatch: announcer?.mismatched };
    const { played } = await playUnplayed(run, schedule, runner, listeners);
    const outcomes = outcomesOf(run, marking);
    const gradebooks = writeGradebooks(outcomes, rubric, copies, run);
    const review = await writeFeedback(outcomes, rubric, run, runner, (analyzed, games) =>
      options.onProgress?.(played + analyzed, played + games),
    );

    const games = outcomes.flatMap(({ series }) => series).reduce((sum, each) => sum + each.games.length, 0);
    const result: GradeResult = {
      ...settingsOf(terms),
      ...paramsById([...entries, ...opponents]),
      games,
      played,
      outOf: outOfIn(rubric),
      ...gradesAndRejections(outcomes, opponents),
      ignored,
      copies,
    };
    return { result, outcomes, opponents, terms, roster: run.roster, gradebooks, review };
  });
}

export type Grading = Awaited<ReturnType<typeof gradeEntries>>;

/** Plays what the results folder lacks and writes the reports. Rejects with the signal's reason if stopped. */
export async function runGrading(
  typed: readonly string[],
  asked: GradeOptions,
  announcer?: Announcer,
): Promise<Grading> {
  const { gradescope } = asked;
  if (gradescope !== undefined && (typed.length !== 1 || asked.roster !== undefined))
    throw new UsageError('--gradescope is for one submission: give one file or folder, and no roster');
  const rubric = await rubricFor(asked);
  const options = underRubric(asked, rubric);
  const opponents = await loadOpponents(rubric, options);
  const kind: RunKind = {
    name: 'grading',
    outputs: OUTPUTS,
    refuseBuiltIn: !rubric.allowBuiltIn,
    loneFolder: gradescope === undefined ? 'either' : 'team',
  };

  return withEntries(kind, typed, forEntries(options, opponents), announcer, async (run) => {
    const grading = await gradeEntries(run, rubric, opponents, options, announcer);
    if (gradescope === undefined) return grading;
    const [outcome] = grading.outcomes;
    if (outcome.score === undefined)
      throw new UsageError(`cannot grade ${outcome.id} here: ${outcome.reason}`);
    const results = gradescopeResults(outcome, grading.review, rubric, run.terms);
    writeWhole(gradescope, [`${JSON.stringify(results, null, 2)}\n`]);
    return grading;
  });
}
