// What admission needs of the instructor's decisions. `results/decisions.ts` reads them.
import type { HoldKind } from '../common/errors.ts';
import type { StudentJson } from './downloads/students.ts';

/** Something that was handed in, before or after it is loaded. */
export interface DecisionSubject {
  readonly id: string;
  readonly students?: readonly StudentJson[];
  /**
   * A digest of all that was handed in. It is the same in every download of the same files, whichever of them
   * is used, and wherever they are unpacked.
   */
  readonly fingerprint?: string;
}

export interface AdmissionDecision {
  /** One of a held entry's choices. */
  readonly use?: string;
  /** The folder from which a `use` that is a path on disk starts. */
  readonly from?: string;
  /** The holds in spite of which it plays. */
  readonly accept?: readonly HoldKind[];
}

/** Leaves out what was decided about other files than these, and what a group's members disagree on. */
export type DecisionFor = (subject: DecisionSubject) => AdmissionDecision;
