// A message about the editor's team starts with its file and line, as on the command line.
import { LANGUAGES } from './languages.ts';

/** The team in the editor cannot be loaded. The message starts with the line, where that is known. */
export class CodeError extends Error {}

/** For a team in TypeScript. Python's runner names the lines itself. */
export const atLine = (message: string, line: number | undefined): string =>
  line ? `${LANGUAGES.typescript.fileName}:${line}: ${message}` : message;

export function lineOf(message: string): number | undefined {
  const [, line] = /^team\.\w+:(\d+): /.exec(message) ?? [];
  return line ? Number(line) : undefined;
}
