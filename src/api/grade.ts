// A grading from start to finish.
import { UsageError } from '../common/errors.ts';
import { underLeague } from '../entries/downloads/league.ts';
import { paramsById } from '../entries/params.ts';
import { checkOutput, writeOutput } from '../files/output.ts';
import { OptionError, settingsOf } from '../game/options.ts';
import { assessAll, type Opponent } from '../marks/assessment.ts';
import { writeGradebooks } from '../marks/gradebooks.ts';
import { gradescopeResults } from '../marks/gradescope.ts';
import { givenInGradebook } from '../marks/imports/given-marks.ts';
import {
  forEntries,
  type GradingOptions,
  loadOpponents,
  rubricFor,
  underRubric,
} from '../marks/opponents.ts';
import { type GradeResult, listsOf } from '../marks/result.ts';
import { outOfIn, type Rubric } from '../marks/rubric.ts';
import { awaitingAmong, verdictsOn } from '../marks/verdicts.ts';
import { writeFeedback } from '../pages/write-feedback.ts';
import {
  type ClassRun,
  type RunKind,
  startJournal,
  subjectsIn,
  withEntries,
  withRunner,
} from '../results/class-run.ts';
import { writeOutline } from '../results/decisions-outline.ts';
import { resultIn } from '../results/journal.ts';
import { recall } from '../results/memory.ts';
import { disqualifiedAmong } from '../results/rulings.ts';
import { countUnplayed, playUnplayed } from '../results/unplayed.ts';
import { CheckpointSchedule } from '../schedule/checkpoints.ts';
import { announcerFor, type ClassCaller } from './class-caller.ts';
import type { GRADE } from './operations.ts';
import type { OptionsOf } from './schema.ts';
import { CONSOLE } from './setup.ts';

export interface GradingCaller extends ClassCaller {
  /** Results that are too close to a threshold will add to `unplayed`. */
  scheduled?(run: ClassRun, opponents: readonly Opponent[], unplayed: number): void;
}

const verdictsIn = (run: ClassRun, rubric: Rubric) =>
  verdictsOn(run, run.decisions, rubric, givenInGradebook(run, rubric));

async function gradeEntries(
  run: ClassRun,
  rubric: Rubric,
  opponents: readonly Opponent[],
  options: GradingOptions,
  caller: GradingCaller,
) {
  const { entries, journal, terms, ignored, copies } = run;
  const verdicts = verdictsIn(run, rubric);
  const schedule = new CheckpointSchedule(terms.seed, (fixture) => resultIn(journal, fixture));
  // A violator's games are played all the same, so that a pardon needs nothing more.
  const rulings = disqualifiedAmong(entries, journal, run.out);
  const settled = new Set(verdicts.map(({ entry, status }) => status !== 'held' && entry));
  const playing = entries.filter((entry) => settled.has(entry) && rulings.get(entry)?.by !== 'organiser');
  const fixtures = () => schedule.fixtures(playing, opponents);
  caller.scheduled?.(run, opponents, countUnplayed(journal, fixtures()));

  return withRunner(run, { ...options, queueListener: caller }, async (runner) => {
    const { played } = await playUnplayed(run, fixtures, runner, options.onProgress);
    const assessments = assessAll(verdicts, run, rubric, opponents, schedule);
    const heldByGames = awaitingAmong(assessments).filter(({ acceptable }) => acceptable === 'forfeits');
    if (heldByGames.length > 0) {
      for (const warning of writeOutline(run.decisions.path, subjectsIn(run), heldByGames))
        caller.warn(warning);
      caller.held?.(heldByGames, run);
    }
    const { gradebooks, importNotes } = writeGradebooks(assessments, rubric, run);
    const review = await writeFeedback(assessments, rubric, run, runner, (analyzed, games) =>
      options.onProgress?.(played + analyzed, played + games),
    );

    const counted = new Map(
      assessments.flatMap(({ id, series }) => (series.length > 0 ? [[id, series]] : [])),
    );
    const games = [...counted.values()].flat().reduce((sum, each) => sum + each.games.length, 0);
    const result: GradeResult = {
      ...settingsOf(terms),
      ...paramsById([...entries, ...opponents]),
      games,
      played,
      outOf: outOfIn(rubric),
      ...listsOf(assessments, opponents),
      ignored,
      copies,
      importNotes,
    };
    const { decisions } = run;
    return { result, assessments, rubric, opponents, terms, decisions, gradebooks, review };
  });
}

export type Grading = Awaited<ReturnType<typeof gradeEntries>>;

/** Plays what the results folder lacks and writes the reports. Rejects with the signal's reason if stopped. */
export async function runGrading(
  typed: readonly string[],
  given: OptionsOf<typeof GRADE>,
  caller: GradingCaller = CONSOLE,
): Promise<Grading> {
  const asked = recall(given, caller.notice);
  const { gradescope } = asked;
  if (gradescope !== undefined && typed.length !== 1)
    throw new OptionError('gradescope', 'is for one submission: give one file or folder');
  const rubric = await rubricFor(asked);
  const options = underRubric(asked, underLeague(typed, rubric));
  const opponents = await loadOpponents(rubric, options);
  const inputs = [asked.rubric ?? [], ...opponents.map(({ team }) => team.files)].flat();
  if (gradescope !== undefined) checkOutput(gradescope, 'gradescope', [...typed, ...inputs]);
  const kind: RunKind = {
    name: 'grading',
    otherFiles: inputs,
    otherOutput: gradescope,
    refuseBuiltIn: !rubric.allowBuiltIn,
    awaiting: (run) => awaitingAmong(verdictsIn(run, rubric)),
    loneFolder: gradescope === undefined ? 'either' : 'team',
  };

  return withEntries(kind, typed, forEntries(options, opponents), announcerFor(caller), async (run) => {
    // Which files a submission imports is known only now.
    if (gradescope !== undefined)
      checkOutput(
        gradescope,
        'gradescope',
        run.entries.flatMap(({ team }) => team.files),
      );
    if (subjectsIn(run).length === 0) throw new UsageError('there is no submission to grade');
    // The folder remembers a seed that was typed, and not the rubric's.
    startJournal(run, { ...options, seed: asked.seed });
    const grading = await gradeEntries(run, rubric, opponents, options, caller);
    if (gradescope === undefined) return grading;
    const [assessment] = grading.assessments;
    const results = gradescopeResults(assessment, grading.review, rubric, run.terms);
    writeOutput(gradescope, `${JSON.stringify(results, null, 2)}\n`);
    return grading;
  });
}
