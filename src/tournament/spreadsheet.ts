import { stringify } from 'csv-stringify/sync';

type Columns<Item> = Readonly<Record<string, (item: Item) => string | number | null | undefined>>;

/** The byte-order mark makes Excel read UTF-8, and escaping keeps a team's name from being a formula. */
export function* csv<Item>(columns: Columns<Item>, batches: Iterable<readonly Item[]>): Generator<string> {
  const options = { escape_formulas: true, record_delimiter: 'windows', quoted_match: /[\n;]/ } as const;
  yield stringify([Object.keys(columns)], { ...options, bom: true });
  const cells = Object.values(columns);
  for (const batch of batches)
    yield stringify(
      batch.map((item) => cells.map((cell) => cell(item))),
      options,
    );
}
