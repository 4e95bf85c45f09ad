import { dirname } from 'node:path';
import { endingOf, peek } from '../folders.ts';
import type { Language } from '../language.ts';
import { bundle, EXTENSIONS } from './bundle.ts';
import { filesMeantBy } from './resolve.ts';

const EXPORTS_ONE_THING =
  /\bexport\s*(default\b|=|\{[^}]{0,500}\bdefault\b)|\bmodule\.exports\b|\bexports\.default\b/;
const EXPORTS_CREATE = /\bexport\s+(\w+\s+|\{[^}]{0,500}\b)create\b|\bexports\.create\b/;
const EXPORTS_ALL = /\bexport\s*\*/;
/** As a member, and not as in `Object.create` or `const create`. */
const HAS_CREATE = /(?<![.\w]|\b(const|let|var) )create\s*[(:,}=<'"]|\.create\s*=/;
const IMPORTS_LIBRARY = /\b(from|require\s*\()\s*['"`]gridsoccer['"`]/;
const OWN_IMPORT = /\b(?:from|import|require\s*\()\s*['"`](\.[^'"`\n]{0,300})['"`]/g;
const MOST_FOLLOWED = 100;

function definesTeam(path: string): boolean {
  const text = peek(path);
  return (
    (EXPORTS_ONE_THING.test(text) && HAS_CREATE.test(text)) ||
    (EXPORTS_CREATE.test(text) && /\bact\b/.test(text))
  );
}

/** Whether it exports something, and its imports lead to a `create` or to the built-in teams. */
function mayImportTeam(path: string): boolean {
  if (![EXPORTS_ONE_THING, EXPORTS_CREATE, EXPORTS_ALL].some((way) => way.test(peek(path)))) return false;
  const reached = new Set([path]);
  for (const file of reached) {
    const text = peek(file);
    if (
      IMPORTS_LIBRARY.test(text) ||
      (file !== path && /\bcreate\b/.test(text)) ||
      reached.size > MOST_FOLLOWED
    )
      return true;
    for (const [, specifier] of text.matchAll(OWN_IMPORT)) {
      const [imported] = filesMeantBy(specifier, dirname(file));
      if (imported && EXTENSIONS.includes(endingOf(imported))) reached.add(imported);
    }
  }
  return false;
}

/** A team in TypeScript or JavaScript. */
export const script: Language = {
  extensions: EXTENSIONS,
  entryNames: ['index', 'team', 'main'],
  definesTeam,
  mayImportTeam,
  pack: bundle,
};
