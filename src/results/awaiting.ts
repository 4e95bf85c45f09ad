// The entries that await the instructor, and the words for them. The terminal and the decisions file share these.
import type { HoldKind } from '../common/errors.ts';
import type { AdmissionDecision, DecisionSubject } from '../entries/decision.ts';
import { authorFields, type StudentJson } from '../entries/downloads/students.ts';
import type { Held } from '../entries/held.ts';
import type { DecisionKey } from './decisions-file.ts';

/** A line that the instructor could write. Capitals in its value stand for what is theirs to fill in. */
export type Settlement = readonly [key: DecisionKey | 'upload', value: string];

export interface Awaiting extends DecisionSubject {
  readonly alias?: string;
  /** It may hold the student's words, so it is never published. */
  readonly reason: string;
  readonly settlements: readonly Settlement[];
  /** The hold that `accept: yes` would answer. */
  readonly acceptable?: HoldKind;
}

/** A held entry as `--json` gives one. */
export interface HeldJson {
  readonly id: string;
  readonly alias?: string;
  readonly students: readonly StudentJson[];
  readonly reason: string;
}

export const heldJson = (held: readonly Omit<Awaiting, 'settlements'>[]): HeldJson[] =>
  held.map((each) => ({ id: each.id, students: [], ...authorFields(each), reason: each.reason }));

/** In quotes, unless YAML reads it as it stands. */
export const asYaml = (text: string): string =>
  /^[\p{L}\p{N}_][\p{L}\p{N}_ ,./()@-]*(?<! )$/u.test(text) && !/^null$/i.test(text)
    ? text
    : JSON.stringify(text).replaceAll('\ufffd', '\\ufffd');

/** Where `accept` has been filled in already, it must name this hold too. */
export const acceptanceOf = (kind: HoldKind, { accept }: AdmissionDecision): Settlement => [
  'accept',
  accept ? [...accept, kind].join(', ') : 'yes',
];

/** The decisions that would let it play. */
export function awaitingAdmission(held: Held, decision: AdmissionDecision): Awaiting {
  const { kind, choices, canAccept } = held;
  const files = choices.length > 0 || canAccept ? choices.map(asYaml) : ['PATH'];
  const settlements = files.map((file): Settlement => ['use', file]);
  if (!canAccept) return { ...held, settlements };
  return { ...held, settlements: [...settlements, acceptanceOf(kind, decision)], acceptable: kind };
}

export const describeSettlements = ({ settlements }: Awaiting): string =>
  settlements.map(([key, value]) => `${key}: ${value}`).join('  |  ');

/** Gives the key under which to decide on an entry: its students' ids, unless one has none or has two entries. */
export function keysAmong(subjects: readonly DecisionSubject[]): (subject: DecisionSubject) => string {
  const uses = new Map<string, number>();
  for (const { id } of subjects.flatMap(({ students = [] }) => students))
    uses.set(id, (uses.get(id) ?? 0) + 1);
  const isFit = ({ id }: StudentJson) => id !== '' && uses.get(id) === 1;
  return ({ id, students = [] }) =>
    students.length > 0 && students.every(isFit) ? students.map((student) => student.id).join(', ') : id;
}
