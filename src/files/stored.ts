// The small JSON files that gridsoccer keeps for itself, each with its format and version.
import { existsSync, readFileSync } from 'node:fs';
import * as z from 'zod/mini';
import { UsageError } from '../common/errors.ts';
import { parseJson } from '../formats/json.ts';
import { checkShape } from '../formats/shapes.ts';
import { writeOutput } from './output.ts';

const MOST_VALUES = 1_000_000;

export interface StoredFormat<Fields> {
  readonly format: string;
  /** The newest. All from 1 are read. */
  readonly version: number;
  readonly schema: z.ZodMiniType<Fields>;
  /** Completes "delete it to". */
  readonly ifDeleted: string;
}

/** Undefined if there is no such file. */
export function readStored<Fields>(
  path: string,
  { format, version: newest, schema, ifDeleted }: StoredFormat<Fields>,
): (Fields & { version: number }) | undefined {
  if (!existsSync(path)) return undefined;
  const json = parseJson(new TextDecoder().decode(readFileSync(path)), MOST_VALUES);
  const { data: header } = z
    .object({ format: z.literal(format), version: z.int().check(z.gte(1)) })
    .safeParse(json);
  if (header && header.version > newest)
    throw new UsageError(`${path} is of version ${header.version}, which needs a later gridsoccer`);
  const { data, problem } = checkShape(schema, json);
  if (header && data) return { ...data, version: header.version };
  const cause = header ? `is damaged (${problem})` : `is not a ${format} file`;
  throw new UsageError(`${path} ${cause}. Restore it, or delete it to ${ifDeleted}.`);
}

/** `fields` may give an earlier version. */
export const storedText = <Fields>({ format, version }: StoredFormat<Fields>, fields: Fields): string =>
  `${JSON.stringify({ format, version, ...fields }, null, 2)}\n`;

/** Only its owner can read it. */
export function writeStored<Fields>(path: string, format: StoredFormat<Fields>, fields: Fields): void {
  writeOutput(path, storedText(format, fields), { mode: 0o600 });
}
