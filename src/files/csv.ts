import { stringify } from 'csv-stringify/sync';

type Cell<Item> = (item: Item) => string | number | null | undefined;
export type CsvColumn<Item> = readonly [title: string, cell: Cell<Item>];

/** The byte-order mark makes Excel read UTF-8, and escaping keeps a team's name from being a formula. */
export function* csvOfColumns<Item>(
  columns: readonly CsvColumn<Item>[],
  batches: Iterable<readonly Item[]>,
): Generator<string> {
  const options = { escape_formulas: true, record_delimiter: 'windows', quoted_match: /[\n;]/ } as const;
  yield stringify([columns.map(([title]) => title)], { ...options, bom: true });
  const cells = columns.map(([, cell]) => cell);
  for (const batch of batches)
    yield stringify(
      batch.map((item) => cells.map((cell) => cell(item))),
      options,
    );
}

export const csv = <Item>(
  columns: Readonly<Record<string, Cell<Item>>>,
  batches: Iterable<readonly Item[]>,
): Iterable<string> => csvOfColumns(Object.entries(columns), batches);
