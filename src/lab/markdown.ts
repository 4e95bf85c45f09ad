// Tables for the docs.

export const tableRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

export const tableHead = (columns: readonly string[]): string =>
  `${tableRow(columns)}\n${tableRow(columns.map(() => '---'))}`;
