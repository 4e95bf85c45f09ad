// All that settles a mark apart from the games: admission, the instructor's decisions and lateness.
import { basename } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { groupBy } from '../common/group.ts';
import type { Admitted, Entry } from '../entries/admission.ts';
import type { Unplayed } from '../entries/class-folder.ts';
import type { DecisionSubject } from '../entries/decision.ts';
import type { Student } from '../entries/downloads/students.ts';
import type { Held } from '../entries/held.ts';
import { type Awaiting, awaitingAdmission, type Settlement } from '../results/awaiting.ts';
import { type Decisions, isOutdated, uploadOf } from '../results/decisions.ts';
import type { Decision, GivenMark } from '../results/decisions-file.ts';
import { describeExtension, latenessOf } from './lateness.ts';
import { outOfIn, type Rubric, rounded } from './rubric.ts';

const AWAITS_INSTRUCTOR =
  'This submission awaits the instructor. It has no mark yet, which is not a mark of 0.';

const EXCUSED = 'The instructor excused you from this assignment.';
const MARKED = 'The instructor gave this mark.';

interface GivenInGradebook {
  readonly isExcused: boolean;
  /** In the rubric's marks. Undefined if the cell is no number. */
  readonly score?: number;
}

export type GivenTo = (student: Student) => GivenInGradebook | undefined;

interface Ruled {
  /** `marked` is by the instructor. One that is `graded` is yet to be given what its games earn. */
  readonly status: 'graded' | 'rejected' | 'absent' | 'marked' | 'excused' | 'held';
  /** In the rubric's marks. Undefined if there is none. */
  readonly score?: number;
  /** Why no games count, in words for the student. */
  readonly reason?: string;
  /** The share of its marks that lateness costs. */
  readonly penalty?: number;
  /** Sentences for the student on decisions and lateness. */
  readonly notes: readonly string[];
  /** The instructor's own words to the student. */
  readonly comment?: string;
  /** What the gradebook has for them, which no import replaces. */
  readonly given?: GivenInGradebook;
  /** Whether the score is the gradebook's own, and so is not to be imported. */
  readonly isFromRoster?: boolean;
  readonly hold?: Pick<Awaiting, 'reason' | 'settlements' | 'acceptable'>;
}

/** A submission's, or that of those of its students for whom the same was decided. */
export interface MarkVerdict extends Ruled, DecisionSubject {
  readonly students: readonly Student[];
  readonly alias?: string;
  /** Undefined if it did not load, or was refused. */
  readonly entry?: Entry;
  /** Whether others of its students have another verdict. */
  readonly isPartOfGroup: boolean;
}

type Submitted = Pick<MarkVerdict, 'id' | 'alias' | 'fingerprint' | 'entry'> & {
  readonly students?: readonly Student[];
  readonly held?: Held;
  readonly rejected?: Unplayed;
};

function marksIn({ marks, outOf, place }: GivenMark, rubric: Rubric): number {
  const total = outOfIn(rubric);
  const { scaleTo = total } = rubric;
  if (outOf === undefined && scaleTo !== total && marks > 0)
    throw new UsageError(
      `${place}: the rubric is out of ${total} and the assignment out of ${scaleTo}. Write ${marks} of ${total}, or ${marks} of ${scaleTo}.`,
    );
  if (marks > (outOf ?? total))
    throw new UsageError(`${place}: ${marks} is more than the ${outOf ?? total} that it is out of`);
  return rounded(outOf === undefined ? marks : (marks * total) / outOf);
}

function notesOn({ use, accept, extend }: Decision, { held, entry }: Submitted): string[] {
  return [
    !held && use && `The instructor chose ${basename(use)} as your team.`,
    entry && accept?.length && 'The instructor accepted this submission.',
    extend && describeExtension(extend),
  ].filter((note) => typeof note === 'string');
}

/** A mark or an excusal settles any hold. */
export function heldFor({ reason, settlements, acceptable }: NonNullable<Ruled['hold']>, rubric: Rubric) {
  const others: Settlement[] = [
    ['mark', `N of ${outOfIn(rubric)}`],
    ['excuse', 'yes'],
  ];
  const hold = { reason, settlements: [...settlements, ...others], acceptable };
  return { status: 'held', reason: AWAITS_INSTRUCTOR, hold } as const;
}

function ruleOn(
  submitted: Submitted,
  student: Student | undefined,
  decisions: Decisions,
  rubric: Rubric,
): Ruled {
  const decision = decisions.forStudent(submitted, student);
  const { held, rejected } = submitted;
  const told = (...more: readonly string[]) => [...notesOn(decision, submitted), ...more];
  const hold = (reason: string, ...settlements: readonly Settlement[]): Ruled => ({
    ...heldFor({ reason, settlements }, rubric),
    notes: told(),
  });

  if (decision.excuse) return { status: 'excused', notes: told(EXCUSED) };
  if (decision.mark) {
    const score = marksIn(decision.mark, rubric);
    return {
      status: 'marked',
      score,
      reason: rejected?.message,
      notes: told(MARKED),
    };
  }
  const outdated = decisions
    .blocksFor(submitted, student)
    .find((block) => block.decision.mark && isOutdated(block, submitted));
  if (outdated) {
    const reason = `the mark that you gave under ${outdated.field.name} was for another upload. Change its upload line to keep it, or delete the mark to grade this one.`;
    return { ...hold(reason), hold: { reason, settlements: [['upload', uploadOf(submitted)]] } };
  }
  if (held) return { ...heldFor(awaitingAdmission(held, decision), rubric), notes: told() };
  if (rejected?.absent && decision.extend)
    return hold('nothing has been handed in yet, and you gave an extension');
  if (rejected)
    return {
      status: rejected.absent ? 'absent' : 'rejected',
      score: 0,
      reason: rejected.message,
      notes: told(),
    };
  const lateness = latenessOf(student ?? { late: false }, decision, rubric);
  if (lateness.doubt !== undefined) return hold(lateness.doubt, ['late', 'N days'], ['extend', 'yes']);
  return { status: 'graded', penalty: lateness.penalty, notes: told(...lateness.notes) };
}

/** The gradebook's word takes the place of a 0 that no game gave, and an excusal there settles a hold. */
function withGiven(ruled: Ruled, given: GivenInGradebook | undefined): Ruled {
  const { status, notes } = ruled;
  if (!given || status === 'excused') return ruled;
  if (given.isExcused && status !== 'graded' && status !== 'marked')
    return { status: 'excused', notes: [...notes, EXCUSED] };
  if (given.score !== undefined && status === 'absent')
    return { ...ruled, status: 'marked', score: given.score, notes: [...notes, MARKED], isFromRoster: true };
  return status === 'held' ? ruled : { ...ruled, given };
}

/** Students of one group get a verdict each where theirs differ, so that none is told of another's. */
export function verdictsOn(
  { entries, held, rejected }: Admitted,
  decisions: Decisions,
  rubric: Rubric,
  givenTo?: GivenTo,
): MarkVerdict[] {
  const all: Submitted[] = [
    ...entries.map((entry) => ({ ...entry, entry })),
    ...held.map((each) => ({ ...each, held: each })),
    ...rejected.map((each) => ({ ...each, rejected: each })),
  ];
  return all.flatMap((submitted) => {
    const { id, alias, fingerprint, entry, students = [] } = submitted;
    const each = (students.length > 0 ? students : [undefined]).map((student) => ({
      student,
      ruled: {
        ...withGiven(ruleOn(submitted, student, decisions, rubric), student && givenTo?.(student)),
        comment: decisions.forStudent(submitted, student).comment,
      },
    }));
    const parts = groupBy(each, ({ ruled }) => JSON.stringify(ruled));
    return parts.map((part) => ({
      ...{ id, alias, fingerprint, entry },
      students: part.flatMap(({ student }) => student ?? []),
      isPartOfGroup: parts.length > 1,
      ...part[0].ruled,
    }));
  });
}

export const awaitingAmong = (verdicts: readonly Omit<MarkVerdict, 'status'>[]): Awaiting[] =>
  verdicts.flatMap(({ id, students, alias, fingerprint, hold }) =>
    hold ? { id, students, alias, fingerprint, ...hold } : [],
  );
