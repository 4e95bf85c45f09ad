// A message about the editor's team starts with its file and line, as on the command line.

export const FILE_NAME = 'team.ts';

export const atLine = (message: string, line: number | undefined): string =>
  line ? `${FILE_NAME}:${line}: ${message}` : message;

export function lineOf(message: string): number | undefined {
  const [, line] = /^team\.ts:(\d+): /.exec(message) ?? [];
  return line ? Number(line) : undefined;
}
