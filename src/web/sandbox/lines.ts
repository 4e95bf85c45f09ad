// A message about the editor's team starts with its file and line, as on the command line.
import type { Trace } from '../../runtime/script/trace/tracer.ts';

/** The team in the editor cannot be loaded. The message starts with the line, where that is known. */
export class CodeError extends Error {
  /** Where a script team had been when its top-level code failed. */
  readonly trace: Trace | undefined;

  constructor(message: string, trace?: Trace) {
    super(message);
    this.trace = trace;
  }
}

const PLACE = /^team\.\w+:(\d+)(?::\d+)?: /;

export function lineOf(message: string): number | undefined {
  const [, line] = PLACE.exec(message) ?? [];
  return line ? Number(line) : undefined;
}

export const withoutPlace = (message: string): string => message.replace(PLACE, '');
