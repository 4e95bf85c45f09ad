import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { python, pythonLanguage } from '@codemirror/lang-python';
import { indentUnit, syntaxTree } from '@codemirror/language';
import type { ChangeSpec, EditorState, Extension } from '@codemirror/state';
import { ACTIONS, COMPASS } from '../../game/directions.ts';
import { COLORS } from '../../game/notebook.ts';
import { OCCUPANTS } from '../../game/view.ts';
import { complete, hoverHelp, importing, toCompletion, type Vocabulary } from './completions.ts';

const { Team, View, Draw, Field, gridsoccer, kit } = PYTHON_API;

/** A new statement goes after the docstring and the imports, since `from __future__` must come first. */
function importFrom(module: string) {
  return (state: EditorState, name: string): ChangeSpec | undefined => {
    const top = syntaxTree(state).topNode;
    const imports = top.getChildren('ImportStatement');
    const textOf = ({ from, to }: { from: number; to: number }) => state.sliceDoc(from, to);
    if (imports.some((statement) => statement.getChildren('VariableName').map(textOf).includes(name))) return;

    const existing = imports.find((statement) => textOf(statement).startsWith(`from ${module} import `));
    if (existing?.getChild('*')) return;
    const lastName = existing?.getChildren('VariableName').at(-1);
    if (lastName) return { from: lastName.to, insert: `, ${name}` };

    const statement = `from ${module} import ${name}`;
    const first = top.getChild('Statement');
    const previous = imports.at(-1) ?? (first?.firstChild?.name === 'String' ? first : undefined);
    if (!previous) return { from: 0, insert: `${statement}\n` };
    return { from: state.doc.lineAt(previous.to).to, insert: `\n${statement}` };
  };
}

const PACKAGE = [...gridsoccer, { name: 'kit', signature: '', doc: 'Helpers that most teams want.' }];
const IMPORTABLE = [
  ...PACKAGE.map((entry) => importing(entry, importFrom('gridsoccer'))),
  ...kit
    .filter((entry) => !gridsoccer.some(({ name }) => name === entry.name))
    .map((entry) => importing(entry, importFrom('gridsoccer.kit'))),
];

const HOOKS = Team.filter(({ signature }) => signature.startsWith('('));
const DEFINITIONS = HOOKS.map((hook) => ({
  ...toCompletion(hook),
  apply: `${hook.name}${hook.signature.replace(/^\((\)?)/, (_, end) => (end ? '(self)' : '(self, '))}:`,
}));

/** After `== `, `!= `, or anywhere in the brackets of `in (…)`. */
const comparedWith = (subject: string) =>
  new RegExp(String.raw`(${subject})\s*([!=]=|(not\s+)?in\s*[([{]("\w*",\s*|'\w*',\s*)*)\s*$`);

const VOCABULARY: Vocabulary = {
  members: new Map([
    ['self', Team],
    ['view', View],
    ['draw', Draw],
    ['field', Field],
    ['gridsoccer', PACKAGE],
    ['kit', kit],
  ]),
  strings: [
    [/(around|terrain|STEPS)\[$/, COMPASS],
    [comparedWith(String.raw`around\[.*\]|look\(.*\)`), OCCUPANTS],
    [comparedWith(String.raw`terrain\[.*\]`), ['field', 'goal', 'sideline', 'out']],
    [comparedWith('rules'), ['tcl', 'classic']],
    [/draw\.\w+\(.*(,|color\s*=)\s*$/, COLORS],
    [/(?<!(print\(|name\s*=|^)\s*)$/, ACTIONS],
  ],
  names: [...PACKAGE, ...kit, ...HOOKS],
  completeName(before) {
    if (/^\s+def\s+$/.test(before)) return DEFINITIONS;
    if (/^\s*from gridsoccer import /.test(before)) return PACKAGE.map(toCompletion);
    if (/^\s*from gridsoccer\.kit import /.test(before)) return kit.map(toCompletion);
    return /^\s*(from|import)\s|\b(def|class|for|as)\s+$/.test(before) ? undefined : IMPORTABLE;
  },
};

/** After `self.`: the attributes that the file assigns, and the methods that it defines. */
function completeOwnMember(context: CompletionContext): CompletionResult | null {
  const typed = context.matchBefore(/\bself\.\w*/);
  if (!typed) return null;
  const found = context.state.doc
    .toString()
    .matchAll(/\bself\.(\w+)\s*(?::[^=\n]+)?=(?!=)|\bdef (\w+)\(self\b/g);
  const names = new Set(Array.from(found, ([, attribute, method]) => attribute ?? method));
  const own = [...names].filter(
    (name) => !name.startsWith('__') && !Team.some((member) => member.name === name),
  );
  return { from: typed.from + 'self.'.length, options: own.map((label) => ({ label })), validFor: /^\w*$/ };
}

export const pythonSupport: Extension = [
  python(),
  indentUnit.of('    '),
  pythonLanguage.data.of({ autocomplete: (context: CompletionContext) => complete(VOCABULARY, context) }),
  pythonLanguage.data.of({ autocomplete: completeOwnMember }),
  hoverHelp(VOCABULARY),
];
