// An entry whose mark would be a guess gets none, and plays no game, until the instructor decides.
import type { HoldKind, LoadError, LoadFailure } from '../common/errors.ts';
import { printableLines } from '../game/text.ts';
import type { Unplayed } from './class-folder.ts';
import type { Student } from './downloads/students.ts';

export interface Hold {
  readonly kind: HoldKind;
  /** For the instructor. It may hold the student's words, so it is never published. */
  readonly reason: string;
  /** What the decision to use a file can name here. The path of any file or folder on disk will also do. */
  readonly choices: readonly string[];
  /** Whether the decision to accept the entry settles it. */
  readonly canAccept: boolean;
}

export interface Held extends Hold {
  readonly id: string;
  readonly students?: readonly Student[];
  readonly alias?: string;
  readonly fingerprint?: string;
  /** Set for a student on the roster under whose name nothing was handed in. */
  readonly absent?: true;
}

const HELD_REFUSALS: Partial<Record<LoadFailure['kind'], HoldKind>> = {
  'several-teams': 'several-teams',
  'missing-program': 'missing-program',
  'too-large': 'large-files',
  unreadable: 'unreadable',
};

function holdKindOf(failure: LoadFailure): HoldKind | undefined {
  if ('hold' in failure && failure.hold) return failure.hold;
  if ('cause' in failure && failure.cause === 'several-team-classes') return 'several-teams';
  if ('error' in failure && failure.error === 'ModuleNotFoundError') return 'missing-package';
  return HELD_REFUSALS[failure.kind];
}

/** Undefined if the fault is surely the author's. */
export function holdFor(failure: LoadFailure, reason: string): Hold | undefined {
  const kind = holdKindOf(failure);
  const choices = ('choices' in failure && failure.choices) || [];
  return kind && { kind, reason, choices, canAccept: false };
}

/** Something that does not play: with a hold, or else a refusal. */
export interface Failed extends Pick<Held, 'id' | 'students' | 'alias' | 'fingerprint'> {
  readonly hold?: Hold;
  readonly refusal?: LoadError;
}

export function sortFailures(failures: readonly Failed[]): { held: Held[]; rejected: Unplayed[] } {
  const [held, rejected]: [Held[], Unplayed[]] = [[], []];
  for (const { id, students, alias, fingerprint, refusal, hold: known } of failures) {
    const message = printableLines(refusal?.message ?? '');
    const hold = known ?? (refusal && holdFor(refusal.failure, message));
    const subject = { id, students, alias, fingerprint };
    if (hold) held.push({ ...subject, ...hold, reason: printableLines(hold.reason) });
    else rejected.push({ ...subject, message, failure: refusal?.failure });
  }
  return { held, rejected };
}
