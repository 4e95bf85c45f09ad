// Applies the decisions "use" and "accept" to what was found, before any of it is loaded.
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { printable } from '../game/text.ts';
import { CHOICE_MARK } from '../pack/pack.ts';
import type { Aliases } from './aliases.ts';
import type { Absentee } from './authors.ts';
import type { Listed } from './candidate.ts';
import type { Unplayed } from './class-folder.ts';
import type { AdmissionDecision, DecisionFor } from './decision.ts';
import type { Intake } from './downloads/intake.ts';
import type { Student } from './downloads/students.ts';
import type { Held, Hold } from './held.ts';
import { withEntryChosen } from './rivals.ts';

export interface Deciding {
  readonly decisionFor: DecisionFor;
  readonly intake: Intake;
  readonly aliases: Aliases;
}

const isAccepted = (hold: Hold, { accept }: AdmissionDecision) =>
  hold.canAccept && accept?.includes(hold.kind);

const namesNothing = (use: string, hold: Hold | undefined): Hold => ({
  kind: 'missing-files',
  choices: [],
  canAccept: false,
  ...hold,
  reason: `you decided to use ${printable(use)}, which is no choice here, and no file or folder${hold ? `. As before, ${hold.reason}` : ''}`,
});

/** Undefined if `use` names nothing on disk. */
async function withPath(item: Listed, { use = '', from = '.' }: AdmissionDecision, intake: Intake) {
  const [typed, ...choice] = use.split(CHOICE_MARK);
  const path = resolve(from, typed);
  if (!typed || !existsSync(path)) return undefined;
  const { source = path, refusal } = await intake.prepare(path);
  const argument = { kind: 'path', path: source } as const;
  const fresh = { refusal, hold: undefined, choice: choice.join(CHOICE_MARK) || undefined, notes: [] };
  const used = { ...item, ...fresh, use: typed, argument, source, submitted: false, handedInAs: undefined };
  return used.choice ? used : withEntryChosen(used);
}

async function withUse(item: Listed, decision: AdmissionDecision, intake: Intake): Promise<Listed> {
  const { use } = decision;
  // A student who was joined to this entry names it.
  if (use === undefined || use === item.id) return item;
  const [first] = use.split(CHOICE_MARK);
  const isInside =
    !item.refusal && !first.split(/[/\\]/).includes('..') && existsSync(join(item.source, first));
  if (isInside) return { ...item, use, choice: use, hold: undefined, notes: [] };
  const used = await withPath(item, decision, intake);
  if (used) return used;
  const mayBeClass = !item.refusal && !item.hold && /^[\p{L}\p{N}_]+$/u.test(use);
  if (mayBeClass) return { ...item, choice: item.choice ? item.choice + CHOICE_MARK + use : use };
  return { ...item, refusal: undefined, hold: namesNothing(use, item.hold) };
}

export async function decideEntry(item: Listed, { decisionFor, intake }: Deciding): Promise<Listed> {
  if (item.argument.kind !== 'path') return item;
  const decision = decisionFor(item);
  const { hold, ...used } = await withUse(item, decision, intake);
  const doubt: Hold | undefined = item.doubt
    ? { kind: 'student-in-doubt', reason: item.doubt, choices: [], canAccept: true }
    : undefined;
  return {
    ...used,
    accepted: decision.accept,
    hold: [doubt, hold].find((each) => each && !isAccepted(each, decision)),
  };
}

/** A name that stood for its unknown authors gives way to the student, who was as late as it was. */
function joined(item: Listed, student: Student): Listed {
  const { students = [] } = item;
  const {
    late = student.late,
    lateMs = student.lateMs,
    submittedAt = student.submittedAt,
  } = students[0] ?? {};
  const others = students.filter(({ mayBeGroup }) => !mayBeGroup);
  return { ...item, students: [...others, { ...student, late: late || student.late, lateMs, submittedAt }] };
}

/** Each may join an entry, have a file of their own entered, be held, or have handed in nothing. */
export async function decideAbsentees(
  entries: readonly Listed[],
  absentees: readonly Absentee[],
  { decisionFor, intake, aliases }: Deciding,
) {
  const items = new Map(entries.map((item) => [item.id, item]));
  const ids = new Set(items.keys());
  const held: Held[] = [];
  const absent: Unplayed[] = [];
  for (const { student, hold } of absentees) {
    const id = ids.has(student.name) ? `${student.name} (${student.id || student.row})` : student.name;
    ids.add(id);
    const subject = { id, students: [student] };
    const decision = decisionFor(subject);
    const { use, accept } = decision;
    const entry = items.get(use ?? '');
    if (entry) {
      items.set(entry.id, joined(entry, student));
      continue;
    }
    const alias = () => aliases.of(`${student.system ?? 'student'} ${student.id || id}`);
    if (use === undefined) {
      if (hold && !isAccepted(hold, decision))
        held.push({ ...subject, ...hold, alias: alias(), absent: true });
      else absent.push({ ...subject, message: 'nothing was handed in', absent: true });
      continue;
    }
    const argument = { kind: 'path', path: use } as const;
    const mailed = { ...subject, label: printable(basename(use)), argument, source: use, submitted: false };
    const used = await withPath({ ...mailed, alias: alias(), accepted: accept }, decision, intake);
    if (used) items.set(id, used);
    else held.push({ ...subject, ...namesNothing(use, hold), alias: alias(), absent: true });
  }
  return { items: [...items.values()], held, absent };
}
