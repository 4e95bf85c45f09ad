// Where a script that exports no team went wrong. It reads the text, as the bundler drops what is not exported.
import type { Failure } from '../../game/fault.ts';
import { lineAt, withoutComments } from './source-text.ts';

const SHAPE = "export default { name: 'Mine', create: () => ({ act(view) { … } }) }";

/** The first that the text has is the place of the mistake. */
const SIGNS: readonly (readonly [RegExp, (name: string) => string])[] = [
  [
    /^[ \t]*export[ \t]+default[ \t]+class\b(?: (\w+))?/m,
    (name = 'Mine') =>
      `A class is the players. Write class ${name} { … }, and then export default { create: (setup) => new ${name}(setup) }.`,
  ],
  [
    /^[ \t]*(?:export[ \t]+default|module\.exports[ \t]*=)/m,
    () => `What this exports has no create. Write ${SHAPE}.`,
  ],
  [
    /^(?:export +)?(?:const|let|var) +([\w$]+)[^=\n]{0,99}= *\{(?:(?!\n[}\w])[\s\S]){0,5000}?\bcreate\b/m,
    (name) => `Add \`export default ${name};\` at the end of the file.`,
  ],
  [
    /^function +create\b|^(?:const|let|var) +create\b/m,
    () => "Add `export default { name: 'Mine', create };` at the end of the file.",
  ],
  [
    /^(?:export +)?class +([\w$]+)(?:(?!\n[}\w])[\s\S]){0,50000}?\bact\b/m,
    (name) => `Add \`export default { create: (setup) => new ${name}(setup) };\` at the end of the file.`,
  ],
  [/^.*\b(?:act|create)\b/m, () => `Write ${SHAPE}.`],
];
const MOST_READ = 100_000;

/** Adds the line and the cure, unless the failure is another or has its line. */
export function withMissingExportPlaced(failure: Failure, entryText: string): Failure {
  if (failure.cause !== 'no-default-export' || failure.line) return failure;
  const code = withoutComments(entryText.slice(0, MOST_READ));
  for (const [sign, cure] of SIGNS) {
    const found = sign.exec(code);
    if (found) return { ...failure, line: lineAt(code, found.index), hint: cure(found[1]) };
  }
  return { ...failure, hint: `Write ${SHAPE}.` };
}
