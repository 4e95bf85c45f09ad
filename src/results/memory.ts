// What a results folder remembers of its last run's options, so that a run with fewer does not undo them.
import { existsSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import * as z from 'zod/mini';
import { UsageError } from '../common/errors.ts';
import { makePrivateFolder, PRIVATE } from '../entries/aliases.ts';
import { targetOf } from '../files/output.ts';
import { readStored, writeStored } from '../files/stored.ts';
import { printable } from '../game/text.ts';

/** Each is kept as a path from the results folder, so that they can be moved together. */
const FILES = ['roster', 'rubric', 'decisions'] as const;

const schema = z.object({
  roster: z.optional(z.string()),
  rubric: z.optional(z.string()),
  decisions: z.optional(z.string()),
  names: z.optional(z.enum(['show', 'hide'])),
  /** Kept only where it takes the place of a rubric's. The journal has the seed that was played. */
  seed: z.optional(z.number()),
});
const SETTINGS = {
  format: 'gridsoccer-folder-settings',
  version: 1,
  schema,
  ifDeleted: 'forget the settings',
};

type Remembered = z.infer<typeof schema>;

interface Recalling extends Remembered {
  readonly out: string;
  /** These take the place of a rubric and of a roster. */
  readonly against?: unknown;
  readonly gradescope?: unknown;
}

/** The options, with the folder's where they give none. `tell` hears which those are. */
export function recall<Options extends Recalling>(options: Options, tell: (text: string) => void): Options {
  const { out, against, gradescope } = options;
  const path = join(out, PRIVATE.settings);
  const kept = readStored(path, SETTINGS);
  if (!kept) return options;
  const recalled: Remembered = {};
  const isReplaced = { roster: gradescope !== undefined, rubric: against !== undefined, decisions: false };
  for (const name of FILES) {
    if (kept[name] === undefined || options[name] !== undefined || isReplaced[name]) continue;
    const file = resolve(targetOf(out), kept[name]);
    if (!existsSync(file))
      throw new UsageError(
        `${out} remembers the ${name} ${printable(file)}, which is no longer there. Give --${name}, or delete ${path} to forget it.`,
      );
    recalled[name] = file;
  }
  if (kept.names && !options.names) recalled.names = kept.names;
  if (kept.seed !== undefined && options.seed === undefined) recalled.seed = kept.seed;
  const flags = Object.entries(recalled).map(([name, value]) => `--${name} ${value}`);
  if (flags.length > 0)
    tell(
      printable(
        `${out} remembers ${flags.join(', ')}. Give a flag to change it, or delete ${path} to forget all.`,
      ),
    );
  return { ...options, ...recalled };
}

/** Takes options that have been through `recall`. The folder must be locked. */
export function remember(options: Recalling): void {
  const { out, names } = options;
  const seed = options.rubric === undefined ? undefined : options.seed;
  const path = join(out, PRIVATE.settings);
  const fromOut = (file?: string) => file && relative(targetOf(out), resolve(file)).replaceAll(sep, '/');
  const settings = {
    ...Object.fromEntries(FILES.map((name) => [name, fromOut(options[name])])),
    names,
    seed,
  };
  if (!Object.values(settings).some(Boolean) && !existsSync(path)) return;
  makePrivateFolder(out);
  writeStored(path, SETTINGS, settings);
}
