// Runs clang and its linker, which are WebAssembly themselves, on a file system in memory.
import { GAME_HEADERS } from './files.ts';

/** The team is where ASCII Soccer kept it, so that `#include "../../players.h"` works too. */
export const TEAM_FOLDER = '/soccer/teams/team/';
export const INCLUDE_FOLDER = '/soccer/';

/** Past this, the rest of what the compiler says is dropped. */
const LONGEST_OUTPUT = 2_000_000;

interface Tree {
  [name: string]: Tree | Uint8Array;
}

/** The part of `@yowasp/clang` that we use. */
export interface Clang {
  runLLVM(args: null, files: Tree, options: object): Promise<unknown>;
  runClang(args: readonly string[], files: Tree, options: object): Promise<Tree>;
}

/** What the compiler or the linker said when it refused a team. */
export class Refusal extends Error {}

export interface ToolRun {
  readonly made: Buffer;
  readonly said: string;
}

/** Takes files by their absolute paths, as Latin-1 text or as bytes. */
function treeOf(files: Readonly<Record<string, string | Buffer>>): Tree {
  const root: Tree = Object.create(null);
  for (const [path, content] of Object.entries(files)) {
    const names = path.split('/').slice(1);
    const file = names.pop() as string;
    let folder = root;
    for (const name of names) {
      folder[name] ??= Object.create(null);
      folder = folder[name] as Tree;
    }
    folder[file] = typeof content === 'string' ? Buffer.from(content, 'latin1') : content;
  }
  return root;
}

/** The paths at which the compiler sees the team's files and ours. */
export function layOut(
  team: Readonly<Record<string, string>>,
  ours: Readonly<Record<string, string>>,
): Record<string, string> {
  const under = (folder: string, files: typeof team) =>
    Object.entries(files).map(([name, text]) => [folder + name, text]);
  const pointers = Object.fromEntries(
    GAME_HEADERS.map((name) => [name, `#include "${INCLUDE_FOLDER}${name}"`]),
  );
  return Object.fromEntries([
    ...under(INCLUDE_FOLDER, ours),
    ...under(`${INCLUDE_FOLDER}teams/`, pointers),
    ...under(TEAM_FOLDER, team),
  ]);
}

/** Runs one command that makes one file. Throws a `Refusal`. */
export async function runClang(
  clang: Clang,
  args: readonly string[],
  files: Readonly<Record<string, string | Buffer>>,
): Promise<ToolRun> {
  let said = '';
  const hear = (bytes: Uint8Array | null) => {
    if (bytes && said.length < LONGEST_OUTPUT) said += Buffer.from(bytes).toString('latin1');
  };
  const text = () => Buffer.from(said, 'latin1').toString();
  try {
    const options = { stdout: hear, stderr: hear, decodeASCII: false };
    const after = await clang.runClang([...args, '-o', 'team.wasm'], treeOf(files), options);
    return { made: Buffer.from(after['team.wasm'] as Uint8Array), said: text() };
  } catch (error) {
    throw new Refusal(`${text()}\nthe compiler stopped: ${(error as Error).message}`);
  }
}
