// Checks what a team's process or realm says of its own failure. This is not a zod schema, because loading
// zod would add a tenth of a second to the start of every worker.
import { FAULT_CAUSES, FAULT_KINDS, type Failure, type SourcePlace } from '../game/fault.ts';

const text = (value: unknown) => (typeof value === 'string' ? value : undefined);
const fromOne = (value: unknown) =>
  Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : undefined;

export function reportedPlace(reported: unknown): SourcePlace {
  const place = Object(reported);
  return {
    file: text(place.file),
    line: fromOne(place.line),
    column: fromOne(place.column),
    function: text(place.function),
    lineInFunction: fromOne(place.lineInFunction),
  };
}

/** Drops every field of the wrong form, and any time limit: only the judge keeps time. `TeamFault` bounds the rest. */
export function reportedFailure(reported: unknown): Failure {
  const { kind, limit, cause, call, error, words, note, hint, callers, choices } = Object(reported);
  if (!FAULT_KINDS.includes(kind)) return { kind: 'crash', cause: 'unreadable' };
  const memoryMb = kind === 'memory' && limit?.name === 'memoryMb' ? fromOne(limit.value) : undefined;
  return {
    kind,
    limit: memoryMb ? { name: 'memoryMb', value: memoryMb } : undefined,
    ...reportedPlace(reported),
    cause: FAULT_CAUSES.find((known) => known === cause),
    call: text(call),
    error: text(error),
    words: text(words),
    note: text(note),
    hint: text(hint),
    callers: Array.isArray(callers) ? callers.map(reportedPlace) : undefined,
    choices: Array.isArray(choices) ? choices.flatMap((name) => text(name) ?? []) : undefined,
  };
}
