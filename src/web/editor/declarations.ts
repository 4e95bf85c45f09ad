// Writes parameters' values into the declarations in a team's text.
import { typescriptLanguage } from '@codemirror/lang-javascript';
import { pythonLanguage } from '@codemirror/lang-python';
import { hasChoices } from '../../game/params.ts';
import type { Param, Params, ParamValue, ParamValues } from '../../game/team.ts';
import type { EditorSource } from '../sandbox/languages.ts';

type SyntaxNode = ReturnType<typeof pythonLanguage.parser.parse>['topNode'];
type TextOf = (node: SyntaxNode | null | undefined) => string;

interface Syntax {
  readonly parser: typeof pythonLanguage.parser;
  /** The expression that gives the parameter its value, if this node declares it. */
  valueIn(node: SyntaxNode, name: string, textOf: TextOf): SyntaxNode | null | undefined;
  literal(value: ParamValue, param: Param, before: string): string;
}

const TYPESCRIPT: Syntax = {
  parser: typescriptLanguage.parser,
  valueIn(node, name, textOf) {
    const keyOf = (property: SyntaxNode) =>
      property.name === 'Property' &&
      property.getChild(':') &&
      textOf(property.firstChild).replace(/['"]/g, '');
    if (keyOf(node) !== name) return undefined;
    const fields = node.getChild('ObjectExpression')?.getChildren('Property') ?? [];
    // A later spread could bring another value.
    const last = fields.findLast((field) => keyOf(field) === 'value' || field.getChild('Spread'));
    return last?.getChild('Spread') ? undefined : last?.lastChild;
  },
  literal: (value) => JSON.stringify(value),
};

const PYTHON: Syntax = {
  parser: pythonLanguage.parser,
  valueIn(node, name, textOf) {
    if (node.name !== 'AssignStatement' || textOf(node.firstChild) !== name) return undefined;
    const call = node.lastChild;
    if (call?.name !== 'CallExpression' || !/(^|\.)Param$/.test(textOf(call.firstChild))) return undefined;
    const parts = call.lastChild?.getChildren('Expression') ?? [];
    const isKeyword = (part: SyntaxNode) => part.nextSibling?.name === 'AssignOp';
    const keyword = parts.findIndex((part) => isKeyword(part) && textOf(part) === 'value');
    if (keyword >= 0) return parts[keyword + 1];
    const [first] = parts;
    return first && !isKeyword(first) && !textOf(first.prevSibling).startsWith('*') ? first : undefined;
  },
  literal(value, param, before) {
    if (typeof value === 'boolean') return value ? 'True' : 'False';
    // With an int for its value, a range of floats could become one of whole numbers.
    const isFloat = !hasChoices(param) && (param.step === undefined || before.includes('.'));
    return isFloat && Number.isInteger(value) ? Number(value).toFixed(1) : JSON.stringify(value);
  },
};

/** `unwritten` has the values whose declarations are computed, or are there more than once. */
export function withValuesWritten(
  { language, text }: EditorSource,
  params: Params,
  values: ParamValues,
): { text: string; unwritten: ParamValues } {
  const { parser, valueIn, literal } = language === 'python' ? PYTHON : TYPESCRIPT;
  const textOf: TextOf = (node) => (node ? text.slice(node.from, node.to) : '');
  const unwritten: Record<string, ParamValue> = {};
  for (const [name, value] of Object.entries(values)) {
    const found: SyntaxNode[] = [];
    parser.parse(text).iterate({
      enter({ node }) {
        const expression = valueIn(node, name, textOf);
        if (expression) found.push(expression);
      },
    });
    const [only] = found;
    if (found.length !== 1) unwritten[name] = value;
    else text = text.slice(0, only.from) + literal(value, params[name], textOf(only)) + text.slice(only.to);
  }
  return { text, unwritten };
}
