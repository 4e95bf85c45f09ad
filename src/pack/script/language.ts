import { peek } from '../folders.ts';
import type { Language } from '../language.ts';
import { bundle, EXTENSIONS } from './bundle.ts';

const EXPORTS_ONE_THING =
  /\bexport\s+default\b|\bexport\s*\{[^}]{0,500}\bdefault\b|\bmodule\.exports\b|\bexports\.default\b/;
/** As a name of the file's own, and not as in `Object.create`. */
const NAMES_CREATE = /(?<![.\w])create\b/;
const EXPORTS_CREATE = /\bexport\s+(\w+\s+|\{[^}]{0,500}\b)create\b|\bexports\.create\b/;
const IMPORTS_OWN_FILE = /\b(from|require\s*\()\s*['"`](\.|gridsoccer['"`])/;
const EXPORTS_ALL = /\bexport\s*\*/;

/** A team in TypeScript or JavaScript. */
export const script: Language = {
  extensions: EXTENSIONS,
  entryNames: ['index', 'team', 'main'],
  definesTeam(path) {
    const text = peek(path);
    return (
      (EXPORTS_ONE_THING.test(text) && NAMES_CREATE.test(text)) ||
      (EXPORTS_CREATE.test(text) && /\bact\b/.test(text))
    );
  },
  mayImportTeam(path) {
    const text = peek(path);
    return (
      [EXPORTS_ONE_THING, EXPORTS_CREATE, EXPORTS_ALL].some((way) => way.test(text)) &&
      IMPORTS_OWN_FILE.test(text)
    );
  },
  pack: bundle,
};
