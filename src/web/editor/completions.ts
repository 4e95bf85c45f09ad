// Completion and hover help. Things are known by their usual names, so this works before any tool has loaded.
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
} from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import type { ChangeSpec, EditorState, Extension } from '@codemirror/state';
import { type EditorView, hoverTooltip } from '@codemirror/view';

/** What a team can name in one language. */
export interface Vocabulary {
  /** By the name before the dot. */
  readonly members: ReadonlyMap<string, readonly ApiEntry[]>;
  /** The strings that make sense after each kind of code, which is tested up to the quote. */
  readonly strings: readonly (readonly [RegExp, readonly string[]])[];
  /** The names that are explained where they stand without a dot. */
  readonly names: readonly ApiEntry[];
  /** What to offer for a bare name, given the line before it and the kind of syntax node. */
  completeName(before: string, node: string): readonly Completion[] | undefined;
}

export function toCompletion({ name, signature, doc }: ApiEntry): Completion {
  return {
    label: name,
    detail: signature,
    info: doc || undefined,
    type: signature.startsWith('(') ? 'function' : 'property',
  };
}

/** A completion that also makes the change which imports its name, if one is needed. */
export function importing(
  entry: ApiEntry,
  addImport: (state: EditorState, name: string) => ChangeSpec | undefined,
): Completion {
  function apply(editor: EditorView, { label }: Completion, from: number, to: number): void {
    editor.dispatch(insertCompletionText(editor.state, label, from, to));
    editor.dispatch({ changes: addImport(editor.state, label) });
  }
  return { ...toCompletion(entry), apply };
}

export function complete(vocabulary: Vocabulary, context: CompletionContext): CompletionResult | null {
  const { state, pos } = context;
  const node = syntaxTree(state).resolveInner(pos, -1);
  if (/Comment$|^(Template|Format)String$/.test(node.name)) return null;
  const from = context.matchBefore(/\w*/)?.from ?? pos;
  const before = state.sliceDoc(state.doc.lineAt(pos).from, from);
  const offer = (options?: readonly Completion[]) => (options ? { from, options, validFor: /^\w*$/ } : null);

  if (node.name === 'String') {
    if (from !== node.from + 1) return null;
    const [, strings] = vocabulary.strings.find(([code]) => code.test(before.slice(0, -1))) ?? [];
    return offer(strings?.map((label, index) => ({ label, type: 'enum', boost: -index })));
  }
  if (before.endsWith('.'))
    return offer(vocabulary.members.get(/(\w*)\??\.$/.exec(before)?.[1] ?? '')?.map(toCompletion));
  return from === pos && !context.explicit ? null : offer(vocabulary.completeName(before, node.name));
}

export function hoverHelp({ members, names }: Vocabulary): Extension {
  return hoverTooltip(({ state }, pos) => {
    const word = state.wordAt(pos);
    if (!word) return null;
    const owner = /(\w*)\.$/.exec(state.sliceDoc(state.doc.lineAt(pos).from, word.from));
    const entries = owner ? members.get(owner[1]) : names;
    const entry = entries?.find(({ name }) => name === state.sliceDoc(word.from, word.to));
    if (!entry || /Comment|String/.test(syntaxTree(state).resolveInner(word.from, 1).name)) return null;
    const dom = document.createElement('div');
    dom.className = 'hover-help';
    dom.appendChild(document.createElement('code')).textContent = entry.name + entry.signature;
    dom.append(entry.doc);
    return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
  });
}
