// Recognises a download, and turns it into entries on disk.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { LoadError } from '../../common/errors.ts';
import { printable } from '../../game/text.ts';
import type { Unplayed } from '../class-folder.ts';
import { canvas } from './canvas.ts';
import { isArchiveName } from './file-names.ts';
import { github } from './github.ts';
import { gradescope } from './gradescope.ts';
import type { Recognised } from './layout.ts';
import { moodle } from './moodle.ts';
import type { Roster } from './roster.ts';
import { contentsOf, type FolderNode, filesAt, fingerprintOf, type TreeNode } from './tree.ts';
import { Unpacker, type UnpackingTotal } from './unpack.ts';

/** The most distinctive first. */
const LAYOUTS = [gradescope, moodle, canvas, github];

/** The folder, and the one within it for as long as that is all that it holds. */
export function* wrappers(folder: FolderNode): Generator<FolderNode> {
  yield folder;
  const [only, another] = contentsOf(folder);
  if (only?.kind === 'folder' && !another) yield* wrappers(only);
}

/** Undefined if no course system made this. `top` is the folder that holds the submissions. */
export async function recognise(
  root: FolderNode,
  roster: Roster | undefined,
): Promise<(Recognised & { top: FolderNode }) | undefined> {
  for (const top of wrappers(root)) {
    const contents = contentsOf(top);
    for (const layout of LAYOUTS) {
      const recognised = await layout(contents, top, roster);
      if (recognised) return { ...recognised, top };
    }
  }
  return undefined;
}

/** Writes these into a class folder, each within a submission's limits. Returns those that are refused. */
export async function unpackEach(
  nodes: readonly TreeNode[],
  folder: string,
  total: UnpackingTotal,
): Promise<Unplayed[]> {
  const refused: Unplayed[] = [];
  mkdirSync(folder, { recursive: true });
  for (const node of nodes) {
    const unpacker = new Unpacker(total);
    const path = join(folder, node.name);
    // A refused node's name may be any path, so nothing is ever done at it.
    const isOwn = node.kind !== 'refused' && !existsSync(path);
    try {
      await unpacker.write([...filesAt(node, [node.name])], folder);
      if (!existsSync(path)) continue;
      if (node.kind === 'folder') await unpacker.expandArchivesIn(path);
      else if (isArchiveName(node.name)) await unpacker.expand(path);
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      if (isOwn && existsSync(path)) rmSync(path, { recursive: true });
      const fingerprint = fingerprintOf(filesAt(node, []));
      refused.push({
        id: printable(node.name),
        message: printable(error.message),
        failure: error.failure,
        fingerprint,
      });
    }
  }
  return refused;
}
