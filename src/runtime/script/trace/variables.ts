// Finds the variables through which a value may reach a `return`. Only those are traced.
import type { AnyNode } from 'acorn';
import { simple } from 'acorn-walk';

/** The name in `move` and in `memory.move`. */
export function variableIn(node: AnyNode): string | undefined {
  if (node.type === 'MemberExpression' && !node.computed) return variableIn(node.property);
  return node.type === 'Identifier' || node.type === 'PrivateIdentifier' ? node.name : undefined;
}

/** The parts of an expression of which one becomes its value. */
export function branchesOf(node: AnyNode): AnyNode[] {
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(branchesOf);
  return node.type === 'LogicalExpression' ? [node.left, node.right].flatMap(branchesOf) : [node];
}

export function returnedVariables(tree: AnyNode): Set<string> {
  const variablesIn = (node: AnyNode) => branchesOf(node).flatMap((branch) => variableIn(branch) ?? []);
  const returned = new Set<string>();
  const sources = new Map<string | undefined, string[]>();
  function noteReturned(value: AnyNode | null | undefined): void {
    for (const name of value ? variablesIn(value) : []) returned.add(name);
  }
  function noteAssigned(target: AnyNode, value: AnyNode | null | undefined): void {
    const known = sources.get(variableIn(target)) ?? [];
    sources.set(variableIn(target), known);
    if (value) known.push(...variablesIn(value));
  }
  simple(tree, {
    ReturnStatement: ({ argument }) => noteReturned(argument),
    ArrowFunctionExpression: ({ body }) => noteReturned(body),
    VariableDeclarator: ({ id, init }) => noteAssigned(id, init),
    AssignmentExpression: ({ left, right }) => noteAssigned(left, right),
  });
  for (const name of returned) for (const source of sources.get(name) ?? []) returned.add(source);
  return returned;
}
