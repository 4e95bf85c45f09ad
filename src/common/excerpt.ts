/** A source line with a pointer under a column, counted from 0. */
export function excerptOf(text: string, line: number, column: number): string {
  const start = Math.max(0, column - 80);
  const shown = text
    .slice(start, start + 160)
    .replaceAll('\t', ' ')
    .trimEnd();
  return `  ${line} | ${shown}\n  ${' '.repeat(String(line).length)} | ${' '.repeat(column - start)}^`;
}
