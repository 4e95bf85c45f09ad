// Something that a run's arguments enter, before it is loaded.
import type { HoldKind, LoadError } from '../common/errors.ts';
import type { TeamArgument } from '../pack/team-argument.ts';
import type { InLeague } from './downloads/layout.ts';
import type { Authors } from './downloads/matching.ts';
import type { Student } from './downloads/students.ts';
import type { Hold } from './held.ts';

export interface Candidate {
  /** Unique: the last part of the path, with as many folders before it as that takes. */
  readonly id: string;
  /** The last part of the path. Seeds come from this, which does not depend on who else entered. */
  readonly label: string;
  readonly argument: TeamArgument;
  /** The argument's absolute path, or its id. */
  readonly source: string;
  /** Whether it was found in a class folder, and so is laid out as its author pleased. */
  readonly submitted: boolean;
  /** Whose it is, if it came from a course system's download or is on the roster. */
  readonly students?: readonly Student[];
  /** What is published in place of `id`. */
  readonly alias?: string;
  readonly inLeague?: InLeague;
  /** As in `DecisionSubject`. */
  readonly fingerprint?: string;
  /** For a submission that was unpacked: its name in the download, and whether that is its entry file's. */
  readonly handedInAs?: { readonly name: string; readonly loose: boolean };
  /** As in `PackOptions`. */
  readonly choice?: string;
  /** What the instructor has decided to use. */
  readonly use?: string;
  /** The holds in spite of which the instructor lets it play. */
  readonly accepted?: readonly HoldKind[];
}

/** Something that was handed in, which may yet turn out to be no candidate. */
export interface Listed extends Candidate {
  readonly refusal?: LoadError;
  readonly hold?: Hold;
  /** Choices that were made for its author. */
  readonly notes?: readonly string[];
  /** Who else may have had a part in it. */
  readonly others?: Authors['others'];
  /** Why it may be somebody else's. */
  readonly doubt?: string;
  /** The folder in which the instructor may have put helpers for it. */
  readonly beside?: string;
}
