// What the lab's reports print.

export const tableRow = (cells: readonly (string | number)[]): string => `| ${cells.join(' | ')} |`;

export const tableHead = (columns: readonly string[]): string =>
  `${tableRow(columns)}\n${tableRow(columns.map(() => '---'))}`;

/** Ends a report. A missed target makes it exit 1. */
export function printVerdict(misses: readonly string[]): void {
  console.log(misses.length === 0 ? 'Every target is met.' : `Missed: ${misses.join('; ')}.`);
  if (misses.length > 0) process.exitCode = 1;
}
