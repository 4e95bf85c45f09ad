// esbuild turns a module's constants into `var`, which V8 cannot fold into hot code. This turns them back.
import { parse } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import MagicString from 'magic-string';

const namesIn = (text, { start, end }) => text.slice(start, end).match(/[\w$]+/g) ?? [];

const isFunction = ({ type }) => type.includes('Function');

/**
 * Goes by names and not by scopes, so it may leave a `var` that could have been changed.
 * `isWrapped` is for a bundle whose modules are inside two functions.
 */
export function restoreConst(text, isWrapped = false) {
  const declarations = [];
  const assigned = new Set();
  fullAncestor(parse(text, { ecmaVersion: 'latest', sourceType: 'module' }), (node, _, ancestors) => {
    const isTopLevel =
      ancestors.at(-2)?.type === 'Program' || (isWrapped && ancestors.filter(isFunction).length === 2);
    if (node.type === 'VariableDeclaration' && node.kind === 'var' && isTopLevel) declarations.push(node);
    const target =
      node.type === 'AssignmentExpression' ? node.left : node.type === 'UpdateExpression' && node.argument;
    if (target && target.type !== 'MemberExpression')
      for (const name of namesIn(text, target)) assigned.add(name);
  });

  const result = new MagicString(text);
  for (const {
    start,
    declarations: [first, second],
  } of declarations) {
    if (second || !first.init) continue;
    // An enum reads its own name before it has a value.
    const isEnum = text.slice(first.init.start, first.init.end).endsWith('|| {})');
    if (!isEnum && !namesIn(text, first.id).some((name) => assigned.has(name)))
      result.update(start, start + 'var'.length, 'const');
  }
  return result.toString();
}
