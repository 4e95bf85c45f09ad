// What lateness costs one student, from the rubric, the download and the instructor's decision.
import type { Student } from '../entries/downloads/students.ts';
import { spellDuration } from '../files/times.ts';
import type { Decision, Extension } from '../results/decisions-file.ts';
import type { Rubric } from './rubric.ts';
import { latePenalty } from './rubric-late.ts';

type HandIn = Pick<Student, 'late' | 'lateMs' | 'unreadStatus' | 'submittedAt'>;
type LateRules = Pick<Rubric, 'deadline' | 'late'>;

export type Lateness =
  /** `penalty` is a share of the marks, and `notes` are for the student. */
  | { readonly penalty: number; readonly notes: readonly string[]; readonly doubt?: undefined }
  /** Why the penalty would be a guess, for the instructor. */
  | { readonly doubt: string };

const free = (...notes: string[]): Lateness => ({ penalty: 0, notes });

export const describeShare = (share: number): string => `${Number((share * 100).toFixed(2))}%`;

export function describeExtension(extension: Extension): string {
  if (extension === 'unlimited') return 'The instructor gave you an extension.';
  const length = typeof extension === 'number' ? `of ${spellDuration(extension)}` : `until ${extension.text}`;
  return `The instructor gave you an extension ${length}.`;
}

/** Whether neither the download nor the roster says if it was on time. */
export const isUntimed = ({ late, lateMs, submittedAt }: HandIn, { deadline }: LateRules): boolean =>
  !late && lateMs === undefined && (submittedAt === undefined || !deadline);

/** By the rubric's deadline where that can be told, or else by the course system's. Undefined if it is late by an unknown time. */
function msLate({ late, lateMs, submittedAt }: HandIn, { deadline }: LateRules): number | undefined {
  if (deadline && submittedAt !== undefined) return submittedAt - deadline.at;
  return late && !lateMs ? undefined : (lateMs ?? 0);
}

/** Undefined if it cannot be told. */
function msAfter(
  extension: Exclude<Extension, 'unlimited'>,
  ms: number | undefined,
  submittedAt: number | undefined,
  { deadline }: LateRules,
) {
  if (typeof extension === 'number') return ms === undefined ? undefined : ms - extension;
  if (submittedAt !== undefined) return submittedAt - extension.at;
  return ms === undefined || !deadline ? undefined : deadline.at + ms - extension.at;
}

export function latenessOf(handIn: HandIn, { extend, late: stated }: Decision, rules: LateRules): Lateness {
  const { late: policy, deadline } = rules;
  const beforeExtension = stated ?? msLate(handIn, rules);
  if (extend === 'unlimited') return free();
  if (stated === 0) return free('The instructor counts it as on time.');
  if (policy && handIn.unreadStatus && stated === undefined)
    return {
      doubt: `it may be late: its status, "${handIn.unreadStatus}", can be read only in a worksheet in English`,
    };
  if (beforeExtension !== undefined && beforeExtension <= 0)
    return handIn.late ? free(`It is on time by the deadline of ${deadline?.text}.`) : free();
  const submittedAt = stated === undefined ? handIn.submittedAt : undefined;
  const ms = extend ? msAfter(extend, beforeExtension, submittedAt, rules) : beforeExtension;
  if (ms !== undefined && ms <= 0) return free('It was handed in within the extension.');

  const since = extend
    ? 'the extension ended'
    : `the deadline${deadline && submittedAt !== undefined ? ` of ${deadline.text}` : ''}`;
  const when =
    ms === undefined ? 'It was handed in late' : `It was handed in ${spellDuration(ms)} after ${since}`;
  if (!policy) return free(`${when}. The rubric has no late policy, so that costs nothing.`);
  if (ms === undefined && extend)
    return { doubt: 'it is late, and nothing says whether it came within its extension' };
  const penalty = latePenalty(policy, ms);
  if (penalty === undefined)
    return {
      doubt: 'it is late, and the late policy needs to know how late, which the download does not say',
    };
  // The course system knows of extensions that were given there.
  const { lateMs } = handIn;
  const isDisputed = !extend && stated === undefined && lateMs !== undefined && lateMs < (ms ?? 0);
  if (
    isDisputed &&
    ms !== undefined &&
    latePenalty(policy, lateMs) !== penalty &&
    (lateMs > 0 || !handIn.late)
  )
    return {
      doubt: `it is ${spellDuration(ms)} late by the rubric's deadline, but the course system has it ${lateMs > 0 ? `${spellDuration(lateMs)} late` : 'on time'}, as it would after an extension`,
    };
  return {
    penalty,
    notes: [`${when}, which costs ${penalty > 0 ? `${describeShare(penalty)} of its marks` : 'nothing'}.`],
  };
}
