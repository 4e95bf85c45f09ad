// Rewrites a bundled team so that it tells a tracer where it has been. No line moves.
import { type AnyNode, type Function as FunctionNode, type Node, parse } from 'acorn';
import { ancestor } from 'acorn-walk';
import MagicString from 'magic-string';
import { branchesOf, returnedVariables, variableIn } from './variables.ts';

const TRACER = '__gridsoccerTracer';

export interface Instrumented {
  /** An expression for a function from a tracer to the team's factory. */
  readonly source: string;
  /** By name, the offset of the first read of each property, and of the first definition of each method. */
  readonly reads: ReadonlyMap<string, number>;
  readonly methods: ReadonlyMap<string, number>;
  /** By its JSON, the offset of the first of each text that an object or an array lists. */
  readonly listed: ReadonlyMap<string, number>;
  /** The traced places whose value is looked up, as in `table[key]`. */
  readonly lookups: ReadonlySet<number>;
}

/** `isOwn` tells the team's code from the bundler's, by its offset. */
export function instrument(factory: string, isOwn: (offset: number) => boolean): Instrumented {
  const text = new MagicString(factory);
  const reads = new Map<string, number>();
  const methods = new Map<string, number>();
  const listed = new Map<string, number>();
  const lookups = new Set<number>();
  const tree = parse(factory, { ecmaVersion: 'latest' });
  const returned = returnedVariables(tree);
  // Inner nodes are visited first, so each wrapper goes outside those that are there.
  const wrap = ({ start, end }: Node, before: string, after: string) =>
    text.prependRight(start, before).appendLeft(end, after);

  /** Of a `return`, or of an assignment to the variable that is named. */
  function wrapValue(value: AnyNode, at: number, name?: string): void {
    for (const branch of branchesOf(value)) {
      const taken = variableIn(branch);
      if (taken) wrap(branch, ` ${TRACER}.take((`, `), ${JSON.stringify(taken)})`);
      if (branch.type === 'MemberExpression') lookups.add(at);
    }
    const rest = name ? `${at}, ${JSON.stringify(name)}` : at;
    wrap(value, ` ${TRACER}.${name ? 'keep' : 'value'}(${TRACER}.mark(), (`, `), ${rest})`);
  }

  function visitAssignment(target: AnyNode, value: AnyNode): void {
    const name = variableIn(target);
    if (name && returned.has(name)) wrapValue(value, target.start, name);
  }

  function noteListed(item: AnyNode | null): void {
    const json = item?.type === 'Literal' && typeof item.value === 'string' && JSON.stringify(item.value);
    if (json && !listed.has(json)) listed.set(json, item.start);
  }

  function noteName(names: Map<string, number>, key: AnyNode): void {
    if (key.type === 'Identifier' && !names.has(key.name) && isOwn(key.start)) names.set(key.name, key.start);
  }

  function visitFunction({ body, start }: FunctionNode, _: unknown, ancestors: AnyNode[]): void {
    const isFactory = ancestors.length <= 3;
    if (isFactory) return;
    if (body.type === 'BlockStatement') {
      text.appendLeft(body.start + 1, `${TRACER}.call(${start});`);
      text.prependRight(body.end - 1, `;${TRACER}.end(${start});`);
    } else {
      wrapValue(body, body.start);
      wrap(body, `(${TRACER}.call(${start}),`, ')');
    }
  }

  function visitLoop(loop: Node & { body: Node }, _: unknown, ancestors: AnyNode[]): void {
    wrap(loop.body, `{${TRACER}.step(${loop.start});`, '}');
    // A label must stay next to its loop.
    const outermost =
      ancestors.findLastIndex((node) => node !== loop && node.type !== 'LabeledStatement') + 1;
    wrap(ancestors[outermost], `{${TRACER}.enter(${loop.start});`, '}');
  }

  ancestor(tree, {
    Function: visitFunction,
    ForStatement: visitLoop,
    ForInStatement: visitLoop,
    ForOfStatement: visitLoop,
    WhileStatement: visitLoop,
    DoWhileStatement: visitLoop,
    ReturnStatement({ argument, start }) {
      if (argument) wrapValue(argument, start);
      else
        text.appendLeft(start + 'return'.length, ` ${TRACER}.value(${TRACER}.mark(), undefined, ${start})`);
    },
    VariableDeclarator({ id, init }, _, ancestors) {
      if (init) return visitAssignment(id, init);
      const [parent, declaration] = ancestors.slice(-3);
      const name = variableIn(id);
      const isUnset =
        declaration.type === 'VariableDeclaration' && declaration.kind === 'let' && !/^For/.test(parent.type);
      if (isUnset && name && returned.has(name))
        text.appendLeft(id.end, ` = ${TRACER}.keep(${TRACER}.mark(), undefined, ${id.start}, "${name}")`);
    },
    AssignmentExpression: ({ left, operator, right }) => operator === '=' && visitAssignment(left, right),
    ArrayExpression: ({ elements }) => elements.forEach(noteListed),
    ThrowStatement: ({ argument, start }) => void wrap(argument, ` ${TRACER}.thrown((`, `), ${start})`),
    MemberExpression: ({ property, computed }) => computed || noteName(reads, property),
    ObjectPattern({ properties }) {
      for (const property of properties) if (property.type === 'Property') noteName(reads, property.key);
    },
    Property({ key, value, shorthand }) {
      if (shorthand || /Function/.test(value.type)) noteName(methods, key);
      noteListed(value);
    },
    MethodDefinition: ({ key }) => noteName(methods, key),
  });
  return { source: `((${TRACER}) => ${text})`, reads, methods, listed, lookups };
}
