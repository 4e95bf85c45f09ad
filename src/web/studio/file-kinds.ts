// Says what a file is, when it is not one that the page can open.

const OTHER_TEAMS: readonly (readonly [RegExp, string])[] = [
  [/\.[ch]$/i, 'a team in C'],
  [/\.(cpp|cc|cxx|hpp)$/i, 'a team in C++'],
  [/\.tcl$/i, 'a team in Tcl'],
  [/\.wasm$/i, 'a team in WebAssembly'],
];

/** Throws if the name shows a team in a language that only the command line runs. */
export function refuseOtherTeam(fileName: string): void {
  const [, kind] = OTHER_TEAMS.find(([ending]) => ending.test(fileName)) ?? [];
  if (kind)
    throw new Error(
      `It is ${kind}, and the editor takes TypeScript and Python. To watch it, run: gridsoccer studio ${fileName}`,
    );
}
