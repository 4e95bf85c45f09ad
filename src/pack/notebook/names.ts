// The global names that a statement of Python binds, reads and changes. None of it is run.
import { parser } from '@lezer/python';

export type SyntaxNode = ReturnType<typeof parser.parse>['topNode'];

export class NameUse {
  readonly binds = new Set<string>();
  /** Those that it binds by importing them, each with its module. */
  readonly imports = new Map<string, string>();
  /** Those that it binds by `def` or `class`. */
  readonly defines = new Set<string>();
  /** Each name, and also `name.member`. */
  readonly reads = new Set<string>();
  /** As in `table[key] = 1`, or `model.load()` by itself. */
  readonly changes = new Set<string>();
  readonly globals = new Set<string>();
  /** What its functions read and change when they are called. */
  readonly laterReads = new Set<string>();
  readonly laterChanges = new Set<string>();
}

export const TARGET_LISTS = ['TupleExpression', 'ArrayExpression', 'ParenthesizedExpression'];

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The variable that `a.b[c]` starts from. */
function rootOf(node: SyntaxNode | null): SyntaxNode | undefined {
  while (node?.name === 'MemberExpression') node = node.firstChild;
  return node?.name === 'VariableName' ? node : undefined;
}

export function namesIn(code: string): NameUse {
  const textOf = ({ from, to }: SyntaxNode) => code.slice(from, to);

  function noteImport(node: SyntaxNode, use: NameUse): void {
    const text = textOf(node).replace(/#.*|[()\\]/g, ' ');
    const [, from, list = ''] = /^(?:from\s+(\S+)\s+)?import\b(.*)/s.exec(text) ?? [];
    for (const item of list.split(',')) {
      const [module, , alias] = item.trim().split(/\s+/);
      const name = alias ?? module.split('.')[0];
      use.binds.add(name);
      use.imports.set(name, from ? `${from}.${module}` : module);
    }
  }

  function noteTarget(node: SyntaxNode, use: NameUse): void {
    if (node.name === 'VariableName') use.binds.add(textOf(node));
    else if (TARGET_LISTS.includes(node.name)) for (const child of childrenOf(node)) noteTarget(child, use);
    else {
      const root = rootOf(node);
      if (root) use.changes.add(textOf(root));
      visit(node, use);
    }
  }

  /** Passes on what a function, a class or a comprehension does with names that are not its own. */
  function noteScope(children: SyntaxNode[], kind: 'function' | 'class' | 'expression', use: NameUse): void {
    const inner = new NameUse();
    visitAll(children, inner);
    const isGlobal = (name: string) => {
      const [variable] = name.split('.');
      // In a class, `depth = depth` reads the global, and its methods never see the class's own names.
      return kind === 'class' || !inner.binds.has(variable) || inner.globals.has(variable);
    };
    const pass = (names: Iterable<string>, to: Set<string>) => {
      for (const name of names) if (isGlobal(name)) to.add(name);
    };
    pass(inner.reads, kind === 'function' ? use.laterReads : use.reads);
    pass([...inner.changes, ...inner.globals], kind === 'function' ? use.laterChanges : use.changes);
    pass(inner.laterReads, use.laterReads);
    pass(inner.laterChanges, use.laterChanges);
  }

  function visitAll(nodes: SyntaxNode[], use: NameUse): void {
    let isLoopTarget = false;
    for (const [at, node] of nodes.entries()) {
      if (node.name === 'for' || node.name === 'in') isLoopTarget = node.name === 'for';
      if (isLoopTarget || nodes[at - 1]?.name === 'as') noteTarget(node, use);
      else visit(node, use);
    }
  }

  function visit(node: SyntaxNode, use: NameUse): void {
    // A long sum nests to the left, deeper than calls can.
    while (node.name === 'BinaryExpression' && node.firstChild) {
      visitAll(childrenOf(node).slice(1), use);
      node = node.firstChild;
    }
    const children = childrenOf(node);
    const kinds = children.map(({ name }) => name);
    switch (node.name) {
      case 'VariableName':
        use.reads.add(textOf(node));
        return;
      case 'ImportStatement':
        noteImport(node, use);
        return;
      case 'ScopeStatement':
        if (kinds[0] === 'global') for (const child of children.slice(1)) use.globals.add(textOf(child));
        return;
      case 'FunctionDefinition':
      case 'ClassDefinition': {
        const at = kinds.indexOf('VariableName');
        if (at >= 0) for (const names of [use.binds, use.defines]) names.add(textOf(children[at]));
        noteScope(children.slice(at + 1), node.name === 'ClassDefinition' ? 'class' : 'function', use);
        return;
      }
      case 'ParamList':
        for (const [at, child] of children.entries()) {
          if (child.name === 'VariableName' && kinds[at - 1] !== 'AssignOp') use.binds.add(textOf(child));
          // In `depth=depth`, the parameter would hide the global that is its default.
          else visit(child, defaults);
        }
        return;
      case 'AssignStatement':
      case 'NamedExpression':
      case 'UpdateStatement': {
        const last = Math.max(kinds.lastIndexOf('AssignOp'), kinds.indexOf('UpdateOp'), 0);
        for (const target of children.slice(0, last)) noteTarget(target, use);
        visitAll(node.name === 'UpdateStatement' ? children : children.slice(last), use);
        return;
      }
      case 'MemberExpression':
        if (kinds[0] === 'VariableName' && kinds[2] === 'PropertyName')
          use.reads.add(`${textOf(children[0])}.${textOf(children[2])}`);
        break;
      case 'ExpressionStatement': {
        const called = kinds[0] === 'CallExpression' ? children[0].firstChild : null;
        const root = called?.name === 'MemberExpression' && rootOf(called);
        if (root) use.changes.add(textOf(root));
        break;
      }
    }
    // The name of a keyword argument is no variable.
    const parts = children.filter((_, at) => node.name !== 'ArgList' || kinds[at + 1] !== 'AssignOp');
    const isScope =
      node.name === 'LambdaExpression' || (kinds.includes('for') && node.name !== 'ForStatement');
    if (isScope) noteScope(parts, 'expression', use);
    else visitAll(parts, use);
  }

  const [use, defaults] = [new NameUse(), new NameUse()];
  visit(parser.parse(code).topNode, use);
  for (const name of defaults.reads) use.reads.add(name);
  return use;
}
