// Packs one archive, or one source file that was saved as text, as a class's run would.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { refusal } from '../common/errors.ts';
import { packTeam } from '../pack/pack.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { assemble } from './downloads/assemble.ts';
import { nodeOnDisk } from './downloads/tree.ts';
import { Unpacker } from './downloads/unpack.ts';
import { chooseEntry } from './rivals.ts';

/** `choice` is as in `PackOptions`, or empty. Throws a `LoadError`. */
export async function packHandedIn(typed: string, choice: string): Promise<PackedTeam> {
  const path = realpathSync(typed);
  const scratch = mkdtempSync(join(tmpdir(), 'gridsoccer-unpacked-'));
  try {
    const parts = [{ node: nodeOnDisk(path), original: basename(typed) }];
    const { source } = await assemble({ parts }, join(scratch, basename(typed)), new Unpacker({ bytes: 0 }));
    const { hold, note, ...chosen } = choice
      ? { choice, hold: undefined, note: undefined }
      : chooseEntry(source);
    if (hold) throw refusal('several-teams', hold.reason, { choices: hold.choices });
    const team = await packTeam({ kind: 'path', path: source }, chosen);
    return {
      ...team,
      root: dirname(path),
      files: [path],
      warnings: [...team.warnings, ...(note ? [note] : [])],
    };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
