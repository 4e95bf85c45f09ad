// Errors as they pass between threads, which would lose their classes and fields.
import { LoadError, MachineError, MissingProgramError, UsageError } from '../common/errors.ts';
import { describeSystemError, isRefusal } from '../common/system.ts';
import { type Failure, TeamFault } from '../game/fault.ts';

export type SentError =
  | { readonly kind: 'fault'; readonly failure: Failure }
  | ({ readonly kind: 'load' | 'missing-program' } & Pick<LoadError, 'message' | 'failure' | 'excerpt'>)
  | { readonly kind: 'machine'; readonly message: string };

/** Undefined for an error that is a bug. */
export function errorToSend(error: unknown): SentError | undefined {
  if (error instanceof TeamFault) return { kind: 'fault', failure: error.failure };
  if (error instanceof LoadError) {
    const { message, failure, excerpt } = error;
    return {
      kind: error instanceof MissingProgramError ? 'missing-program' : 'load',
      message,
      failure,
      excerpt,
    };
  }
  if (isRefusal(error)) return { kind: 'machine', message: describeSystemError(error as Error) };
  return error instanceof UsageError ? { kind: 'machine', message: error.message } : undefined;
}

export function errorReceived(sent: SentError): Error {
  if (sent.kind === 'fault') return new TeamFault(sent.failure);
  if (sent.kind === 'machine') return new MachineError(sent.message);
  return new (sent.kind === 'load' ? LoadError : MissingProgramError)(sent.message, sent);
}
