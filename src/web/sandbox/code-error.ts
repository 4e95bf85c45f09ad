import { type Failure, TeamFault } from '../../game/fault.ts';
import type { Trace } from '../../runtime/script/trace/tracer.ts';

/** The team in the editor cannot be loaded. */
export class CodeError extends TeamFault {
  /** Where a script team had been when its top-level code failed. */
  readonly trace: Trace | undefined;

  constructor(failure: Failure, trace?: Trace) {
    super(failure);
    this.trace = trace;
  }
}
