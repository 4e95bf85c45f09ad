// Which names in some Python may hold the same object, and what changes objects in place. It goes by names
// alone: an attribute is taken for the global of its name, and a call for one of every function of its name.
import { parser } from '@lezer/python';
import { childrenOf, type SyntaxNode, TARGET_LISTS } from './names.ts';

const CHANGES_ITS_OBJECT =
  /^(append|extend|insert|add|update|setdefault|pop|remove|clear|sort|step|learn|train|(partial_)?fit|load_)/;
const ONLY_SHOWS =
  /^(print|pprint|display|len|type|sum|(plt|ax|logging|.*\bdraw)\..*|.*\.(keys|items|values|get|head))$/;
const RETURNS_ITS_ARGUMENTS =
  /^(enumerate|zip|getattr|vars|next|iter|max|min|sorted|reversed|list|dict|choice)$/;
const HOLDS_ITS_PARTS = /^(Conditional|Parenthesized|Tuple|Array|Dictionary|Named)Expression$/;
const IMMUTABLE =
  /^(Number|String|Boolean|None|ArithOp|Comment|[(),]|(Unary|Binary|Tuple|Parenthesized)Expression)$/;

/** A chain of calls, or an assignment to many names, takes steps by the square of its length. */
const STEPS_PER_CHARACTER = 20;
const MOST_STEPS = 1_000_000;

export interface Change {
  /** The function that makes it, or else the statement. */
  readonly by: string;
  /** The names through which the object is reached. */
  readonly of: readonly string[];
  /** The function that is given the object. If it is defined here, its own code shows what it does. */
  readonly callee?: string;
}

/** A local is `function:name`, a result `function()`, an argument `function#0`, and a global's binding `=name`. */
export class Sharing {
  /** The second may hold the object of the first, or a part of it. */
  readonly flows: [from: string, to: string][] = [];
  readonly mentions: [name: string, by: string][] = [];
  readonly changes: Change[] = [];
  readonly functions: string[] = [];
  /** Globals that are given something that can change. */
  readonly globals: string[] = [];
  /** Classes and their attributes, default arguments, and the variables of a function that makes a class. */
  readonly lasting: string[] = [];
}

interface Scope {
  readonly kind: 'module' | 'class' | 'function';
  /** As in `Change.by`. */
  readonly name: string;
  readonly variables: Map<string, string>;
  /** Whether it is a class with a base, which may call any of its methods. */
  readonly hasBase?: boolean;
}

const isImmutable = (node: SyntaxNode): boolean =>
  IMMUTABLE.test(node.name) &&
  childrenOf(node).every((child) => child.name === 'Escape' || isImmutable(child));

/** `statement` is the name under which its top level's changes and mentions go. Throws a `RangeError` if it is too intricate. */
export function sharingIn(code: string, statement: string): Sharing {
  const found = new Sharing();
  let stepsLeft = Math.min(STEPS_PER_CHARACTER * code.length, MOST_STEPS);
  function take(steps: number): void {
    stepsLeft -= steps;
    if (stepsLeft < 0) throw new RangeError('too many steps');
  }
  const textOf = (node: SyntaxNode | null) => (node ? code.slice(node.from, node.to) : '');
  const keyOf = (node: SyntaxNode, { variables }: Scope) => variables.get(textOf(node)) ?? textOf(node);
  const calleeOf = ({ firstChild: called }: SyntaxNode) =>
    textOf(called?.name === 'MemberExpression' ? called.lastChild : called);
  const flow = (sources: string[], to: string) => {
    take(sources.length);
    for (const from of sources) found.flows.push([from, to]);
  };

  /** The names whose objects an expression may give, in whole or in part. */
  function sourcesOf(node: SyntaxNode | null, scope: Scope): string[] {
    if (!node) return [];
    take(1);
    const within = (parent: SyntaxNode) => childrenOf(parent).flatMap((child) => sourcesOf(child, scope));
    if (node.name === 'VariableName') return [keyOf(node, scope)];
    if (node.name === 'PropertyName') return [textOf(node)];
    if (node.name === 'CallExpression') {
      const given = RETURNS_ITS_ARGUMENTS.test(calleeOf(node)) ? within(node.lastChild ?? node) : [];
      return [`${calleeOf(node)}()`, ...receiverOf(node, scope), ...given];
    }
    const isChoice = node.name === 'BinaryExpression' && (node.getChild('or') ?? node.getChild('and'));
    return isChoice || node.name === 'MemberExpression' || HOLDS_ITS_PARTS.test(node.name)
      ? within(node)
      : [];
  }

  const receiverOf = ({ firstChild: called }: SyntaxNode, scope: Scope) =>
    called?.name === 'MemberExpression' ? sourcesOf(called.firstChild, scope) : [];

  function bind(target: SyntaxNode, sources: string[], scope: Scope): void {
    if (TARGET_LISTS.includes(target.name)) for (const part of childrenOf(target)) bind(part, sources, scope);
    else if (target.name === 'MemberExpression') {
      found.changes.push({ by: scope.name, of: sourcesOf(target.firstChild, scope) });
      if (target.lastChild?.name === 'PropertyName') flow(sources, textOf(target.lastChild));
    } else if (target.name === 'VariableName') {
      const name = textOf(target);
      if (scope.kind === 'function' && !scope.variables.has(name))
        scope.variables.set(name, `${scope.name}:${name}`);
      const key = keyOf(target, scope);
      flow(sources, key);
      if (scope.kind !== 'class' && target.parent?.name !== 'ForStatement')
        found.changes.push({ by: scope.name, of: [`=${key}`] });
    }
  }

  function noteAssignment(children: SyntaxNode[], scope: Scope): void {
    const last = children.findLastIndex(({ name }) => name === 'AssignOp');
    const [targets, values] = [children.slice(0, Math.max(last, 0)), children.slice(last + 1)];
    const sources = values.flatMap((value) => sourcesOf(value, scope));
    for (const target of targets) bind(target, sources, scope);
    const names = targets.flatMap((target) =>
      target.name === 'MemberExpression' ? [] : sourcesOf(target, scope),
    );
    if (scope.kind === 'function' || values.every(isImmutable)) return;
    for (const name of names) (scope.kind === 'class' ? found.lasting : found.globals).push(name);
    if (scope.kind !== 'module' || names.length === 0) return;
    // What uses `agent = Mine()` may call its methods, on an object that lasts.
    for (const value of values.filter(({ name }) => /^(Call|Lambda)Expression$/.test(name))) {
      flow(names, `${calleeOf(value)}#instance`);
      for (const [word] of textOf(value).matchAll(/\w+/g)) found.mentions.push([word, names[0]]);
    }
  }

  function noteCall(node: SyntaxNode, scope: Scope): void {
    const [callee, receiver] = [calleeOf(node), receiverOf(node, scope)];
    const parts = childrenOf(node.lastChild ?? node);
    let place = 0;
    const given = parts.flatMap((part, at) => {
      if (part.name === ',') place++;
      const sources = parts[at + 1]?.name === 'AssignOp' ? [] : sourcesOf(part, scope);
      flow(sources, `${callee}#${parts[at - 1]?.name === 'AssignOp' ? textOf(parts[at - 2]) : place}`);
      return sources;
    });
    flow(receiver, `${callee}#self`);
    if (receiver.length > 0 && CHANGES_ITS_OBJECT.test(callee))
      found.changes.push({ by: scope.name, of: receiver });
    // A call whose result is not used is made for what it changes.
    else if (node.parent?.name === 'ExpressionStatement' && !ONLY_SHOWS.test(textOf(node.firstChild)))
      found.changes.push({ by: scope.name, of: [...receiver, ...given], callee });
  }

  function noteFunction(node: SyntaxNode, outer: Scope): void {
    const name = textOf(node.getChild('VariableName'));
    const scope: Scope = { kind: 'function', name, variables: new Map(outer.variables) };
    take(outer.variables.size);
    const isMethod = outer.kind === 'class';
    const calledAs = name === '__init__' ? [name, outer.name] : [name];
    found.functions.push(name);
    if (isMethod && (outer.hasBase || name.startsWith('__'))) found.mentions.push([name, outer.name]);
    const parts = childrenOf(node.getChild('ParamList') ?? node);
    const hasSelf = isMethod && /^(self|cls)$/.test(textOf(parts[1]));
    let [place, key] = [hasSelf ? -1 : 0, ''];
    for (const [at, part] of parts.entries()) {
      if (part.name === ',') place++;
      else if (parts[at - 1]?.name === 'AssignOp') {
        if (part.name === 'VariableName') flow(sourcesOf(part, outer), key);
        else if (!isImmutable(part)) found.lasting.push(key);
      } else if (part.name === 'VariableName') {
        const parameter = textOf(part);
        key = `${name}:${parameter}`;
        scope.variables.set(parameter, key);
        for (const each of calledAs) flow([`${each}#${place}`, `${each}#${parameter}`], key);
        if (parameter === 'cls') found.lasting.push(key);
        if (place < 0 && outer.hasBase && name !== '__init__') flow([`${outer.name}#instance`], key);
      }
    }
    visit(node.lastChild ?? node, scope);
  }

  function noteClass(node: SyntaxNode, { variables }: Scope): void {
    const name = textOf(node.getChild('VariableName'));
    found.functions.push(name);
    take(variables.size);
    found.lasting.push(name, ...variables.values());
    const scope: Scope = { kind: 'class', name, variables, hasBase: node.getChild('ArgList') !== null };
    for (const part of childrenOf(node).slice(2)) visit(part, scope);
  }

  function visit(node: SyntaxNode, scope: Scope): void {
    // A long sum nests to the left, deeper than calls can.
    for (; node.name === 'BinaryExpression' && node.firstChild; node = node.firstChild)
      for (const child of childrenOf(node).slice(1)) visit(child, scope);
    const children = childrenOf(node);
    const sourcesFrom = (at: number) => children.slice(at).flatMap((child) => sourcesOf(child, scope));
    switch (node.name) {
      case 'FunctionDefinition':
        noteFunction(node, scope);
        return;
      case 'ClassDefinition':
        noteClass(node, scope);
        return;
      case 'ImportStatement':
        for (const [, name, alias] of textOf(node).matchAll(/\b(\w+) +as +(\w+)/g)) {
          flow([name], alias);
          found.mentions.push([name, alias]);
        }
        return;
      case 'ScopeStatement':
        if (children[0].name === 'global')
          for (const each of children) scope.variables.set(textOf(each), textOf(each));
        else found.changes.push({ by: scope.name, of: sourcesFrom(1) });
        return;
      case 'VariableName':
      case 'PropertyName':
        found.mentions.push([node.name === 'VariableName' ? keyOf(node, scope) : textOf(node), scope.name]);
        return;
      case 'AssignStatement':
      case 'NamedExpression':
        noteAssignment(children, scope);
        break;
      case 'UpdateStatement':
        // `+=` changes a list or an array in place.
        found.changes.push({ by: scope.name, of: sourcesOf(children[0], scope) });
        bind(children[0], [], scope);
        break;
      case 'DeleteStatement':
        for (const target of node.getChildren('MemberExpression')) bind(target, [], scope);
        break;
      case 'ForStatement': {
        const at = children.findIndex(({ name }) => name === 'in');
        for (const target of children.slice(0, at)) bind(target, sourcesFrom(at), scope);
        break;
      }
      case 'ReturnStatement':
        flow(sourcesFrom(1), `${scope.name}()`);
        break;
      case 'CallExpression':
        noteCall(node, scope);
    }
    for (const child of children) visit(child, scope);
  }

  visit(parser.parse(code).topNode, { kind: 'module', name: statement, variables: new Map() });
  return found;
}
