// Rewrites a bundled team so that it tells a tracer where it has been. No line moves.
import { type AnyNode, type Function as FunctionNode, type Node, parse } from 'acorn';
import { ancestor } from 'acorn-walk';
import MagicString from 'magic-string';

const TRACER = '__gridsoccerTracer';

export interface Instrumented {
  /** An expression for a function from a tracer to the team's factory. */
  readonly source: string;
  /** By name, the offset of the first read of each property, and of the first definition of each method. */
  readonly reads: ReadonlyMap<string, number>;
  readonly methods: ReadonlyMap<string, number>;
}

/** `isOwn` tells the team's code from the bundler's, by its offset. */
export function instrument(factory: string, isOwn: (offset: number) => boolean): Instrumented {
  const text = new MagicString(factory);
  const reads = new Map<string, number>();
  const methods = new Map<string, number>();
  // Inner nodes are visited first, so each wrapper goes outside those that are there.
  const wrap = ({ start, end }: Node, before: string, after: string) =>
    text.prependRight(start, before).appendLeft(end, after);
  const wrapValue = (value: Node, at: number) =>
    wrap(value, ` ${TRACER}.value(${TRACER}.mark(), (`, `), ${at})`);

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

  ancestor(parse(factory, { ecmaVersion: 'latest' }), {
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
    ThrowStatement: ({ argument, start }) => void wrap(argument, ` ${TRACER}.thrown((`, `), ${start})`),
    MemberExpression: ({ property, computed }) => computed || noteName(reads, property),
    ObjectPattern({ properties }) {
      for (const property of properties) if (property.type === 'Property') noteName(reads, property.key);
    },
    Property: ({ key, value, shorthand }) =>
      (shorthand || /Function/.test(value.type)) && noteName(methods, key),
    MethodDefinition: ({ key }) => noteName(methods, key),
  });
  return { source: `((${TRACER}) => ${text})`, reads, methods };
}
