// Completion and hover help. There is no type checker here, so things are known by their usual names.
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
} from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import { type EditorView, hoverTooltip } from '@codemirror/view';
import { ACTIONS, COMPASS } from '../../game/directions.ts';
import { COLORS } from '../../game/notebook.ts';
import { OCCUPANTS } from '../../game/view.ts';

const byDirection = (signature: string) => COMPASS.map((name) => ({ name, signature, doc: '' }));

const MEMBERS = new Map<string, readonly ApiEntry[]>([
  ['view', API.View],
  ['setup', API.Setup],
  ['draw', API.Draw],
  ['field', API.Field],
  ['around', byDirection(': Occupant')],
  ['terrain', byDirection(': Terrain')],
]);

/** The strings that make sense after each kind of code. The last is for anywhere else. */
const STRINGS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/(around(\.\w+|\[.*\])|look\(.*\))\s*[!=]==?\s*$/, OCCUPANTS],
  [/terrain(\.\w+|\[.*\])\s*[!=]==?\s*$/, ['field', 'goal', 'sideline', 'out']],
  [/rules\s*[!=]==?\s*$/, ['tcl', 'classic']],
  [/draw\.\w+\(.*,\s*$/, COLORS],
  [/from\s*$/, ['gridsoccer', 'gridsoccer/kit']],
  [/(?<!(log\(|name:|description:)\s*)$/, ACTIONS],
];

const KIT_IMPORT = /import\s*\{([^}]*)\}\s*from\s*['"]gridsoccer\/kit['"]/d;

function toCompletion({ name, signature, doc }: ApiEntry): Completion {
  return {
    label: name,
    detail: signature,
    info: doc || undefined,
    type: signature.startsWith('(') ? 'function' : 'property',
  };
}

/** Completes a name from the kit, and imports it if it is not yet imported. */
function applyFromKit(editor: EditorView, { label }: Completion, from: number, to: number): void {
  editor.dispatch(insertCompletionText(editor.state, label, from, to));
  const names = KIT_IMPORT.exec(editor.state.doc.toString());
  if (!names?.indices?.[1]) {
    editor.dispatch({ changes: { from: 0, insert: `import { ${label} } from 'gridsoccer/kit';\n` } });
  } else if (!names[1].split(/\W+/).includes(label)) {
    editor.dispatch({ changes: { from: names.indices[1][0], insert: ` ${label},` } });
  }
}

const KIT = API.kit.map((entry) => ({ ...toCompletion(entry), apply: applyFromKit }));

export function completeTeam(context: CompletionContext): CompletionResult | null {
  const { state, pos } = context;
  const node = syntaxTree(state).resolveInner(pos, -1);
  if (node.name.endsWith('Comment') || node.name === 'TemplateString') return null;
  const from = context.matchBefore(/\w*/)?.from ?? pos;
  const before = state.sliceDoc(state.doc.lineAt(pos).from, from);
  const offer = (options: readonly Completion[]) => ({ from, options, validFor: /^\w*$/ });

  if (node.name === 'String') {
    const strings = from === node.from + 1 && STRINGS.find(([code]) => code.test(before.slice(0, -1)));
    return strings ? offer(strings[1].map((label, index) => ({ label, type: 'enum', boost: -index }))) : null;
  }
  if (before.endsWith('.')) {
    const members = MEMBERS.get(/(\w*)\??\.$/.exec(before)?.[1] ?? '');
    return members ? offer(members.map(toCompletion)) : null;
  }
  if (from === pos && !context.explicit) return null;
  if (/create\(\s*\{[^}]*$/.test(before)) return offer(API.Setup.map(toCompletion));
  return node.name.endsWith('Definition') && !before.startsWith('import') ? null : offer(KIT);
}

export const hoverHelp = hoverTooltip(({ state }, pos) => {
  const word = state.wordAt(pos);
  if (!word) return null;
  const owner = /(\w*)\.$/.exec(state.sliceDoc(state.doc.lineAt(pos).from, word.from));
  const entries = owner ? MEMBERS.get(owner[1]) : [...API.kit, ...API.Setup, ...API.Players];
  const entry = entries?.find(({ name }) => name === state.sliceDoc(word.from, word.to));
  if (!entry || /Comment|String/.test(syntaxTree(state).resolveInner(word.from, 1).name)) return null;
  const dom = document.createElement('div');
  dom.className = 'hover-help';
  dom.appendChild(document.createElement('code')).textContent = entry.name + entry.signature;
  dom.append(entry.doc);
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
});
