// Tables for the docs.

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export const tableRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

export const tableHead = (columns: readonly string[]): string =>
  `${tableRow(columns)}\n${tableRow(columns.map(() => '---'))}`;
