import { widthOf } from './text.ts';

export interface TableColumn<Item> {
  readonly title: string;
  readonly cell: (item: Item) => string | number;
  /** Figures are set to the right, and text to the left. */
  readonly text?: boolean;
}

export function tableLines<Item>(columns: readonly TableColumn<Item>[], items: readonly Item[]): string[] {
  const rows = [
    columns.map(({ title }) => title),
    ...items.map((item) => columns.map(({ cell }) => String(cell(item)))),
  ];
  const widths = columns.map((_, index) => Math.max(...rows.map((row) => widthOf(row[index]))));
  const pad = (cell: string, index: number) => {
    const gap = ' '.repeat(widths[index] - widthOf(cell));
    return columns[index].text ? cell + gap : gap + cell;
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}
