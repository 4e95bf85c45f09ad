import type { CompletionContext } from '@codemirror/autocomplete';
import { javascript, typescriptLanguage } from '@codemirror/lang-javascript';
import type { ChangeSpec, EditorState, Extension } from '@codemirror/state';
import { ACTIONS, COMPASS } from '../../game/directions.ts';
import { COLORS } from '../../game/notebook.ts';
import { OCCUPANTS } from '../../game/view.ts';
import { complete, hoverHelp, importing, toCompletion, type Vocabulary } from './completions.ts';

const KIT_IMPORT = /import\s*\{([^}]*)\}\s*from\s*['"]gridsoccer\/kit['"]/d;

function importFromKit({ doc }: EditorState, name: string): ChangeSpec | undefined {
  const names = KIT_IMPORT.exec(doc.toString());
  if (!names?.indices?.[1]) return { from: 0, insert: `import { ${name} } from 'gridsoccer/kit';\n` };
  return names[1].split(/\W+/).includes(name)
    ? undefined
    : { from: names.indices[1][0], insert: ` ${name},` };
}

const KIT = API.kit.map((entry) => importing(entry, importFromKit));

const byDirection = (signature: string) => COMPASS.map((name) => ({ name, signature, doc: '' }));

const VOCABULARY: Vocabulary = {
  members: new Map([
    ['view', API.View],
    ['setup', API.Setup],
    ['draw', API.Draw],
    ['field', API.Field],
    ['around', byDirection(': Occupant')],
    ['terrain', byDirection(': Terrain')],
  ]),
  strings: [
    [/(around(\.\w+|\[.*\])|look\(.*\))\s*[!=]==?\s*$/, OCCUPANTS],
    [/terrain(\.\w+|\[.*\])\s*[!=]==?\s*$/, ['field', 'goal', 'sideline', 'out']],
    [/rules\s*[!=]==?\s*$/, ['tcl', 'classic']],
    [/draw\.\w+\(.*,\s*$/, COLORS],
    [/from\s*$/, ['gridsoccer', 'gridsoccer/kit']],
    [/(?<!(log\(|name:|description:)\s*)$/, ACTIONS],
  ],
  names: [...API.kit, ...API.Setup, ...API.Players],
  completeName(before, node) {
    if (/create\(\s*\{[^}]*$/.test(before)) return API.Setup.map(toCompletion);
    return node.endsWith('Definition') && !before.startsWith('import') ? undefined : KIT;
  },
};

export const typescriptSupport: Extension = [
  javascript({ typescript: true }),
  typescriptLanguage.data.of({ autocomplete: (context: CompletionContext) => complete(VOCABULARY, context) }),
  hoverHelp(VOCABULARY),
];
