// The editor's completions for Python, taken from the package's source so that they cannot drift from it.
import { pythonLanguage } from '@codemirror/lang-python';

const oneLine = (text) => text.replace(/\s+/g, ' ').trim();

/** The first paragraph of the docstring, if this statement is one. */
function docOf(statement, textOf) {
  if (statement?.name !== 'ExpressionStatement' || statement.firstChild.name !== 'String') return '';
  const [paragraph] = textOf(statement)
    .replace(/^r?"+|"+$|`/g, '')
    .split(/\n\s*\n/);
  return oneLine(paragraph);
}

/** What one statement defines, if anything. A class has `members` too, and `__all__` has `items`. */
function definition(statement, textOf) {
  const node = statement.name === 'DecoratedStatement' ? statement.lastChild : statement;
  const named = node.getChild('VariableName');
  if (!named) return [];
  const name = textOf(named);
  const type = node.getChild('TypeDef');
  const annotation = type ? oneLine(textOf(type).replace(/^(:|->)/, '')) : '';
  if (name === '__all__')
    return [{ name, items: node.lastChild.getChildren('String').map((item) => textOf(item).slice(1, -1)) }];
  if (node.name === 'AssignStatement')
    return [{ name, signature: annotation && `: ${annotation}`, doc: docOf(node.nextSibling, textOf) }];

  const body = node.getChild('Body');
  const doc = docOf(body?.getChild('Statement'), textOf);
  if (node.name === 'ClassDefinition')
    return [{ name, signature: '', doc, members: definitions(body, textOf) }];
  if (node.name !== 'FunctionDefinition') return [];
  if (textOf(statement).startsWith('@property')) return [{ name, signature: `: ${annotation}`, doc }];
  const parameters = oneLine(textOf(node.getChild('ParamList')))
    .replace(/^\( ?(self,? ?)?/, '(')
    .replace(/,? ?\)$/, ')');
  return [{ name, signature: parameters + (annotation && ` -> ${annotation}`), doc }];
}

const definitions = (block, textOf) =>
  block.getChildren('Statement').flatMap((statement) => definition(statement, textOf));

const definedIn = (source) =>
  definitions(pythonLanguage.parser.parse(source).topNode, ({ from, to }) => source.slice(from, to));

const publicEntries = (entries) =>
  entries.filter(({ name }) => !name.startsWith('_')).map(({ members: _, ...entry }) => entry);

/** `modules` holds the text of each module by its path, such as gridsoccer/kit/__init__.py. */
export function describePythonApi(modules) {
  const contract = definedIn(modules['gridsoccer/_contract.py']);
  const kit = Object.keys(modules)
    .filter((path) => path.startsWith('gridsoccer/kit/'))
    .flatMap((path) => definedIn(modules[path]));
  const exported = definedIn(modules['gridsoccer/kit/__init__.py']).find(
    ({ name }) => name === '__all__',
  ).items;
  const members = (name) => publicEntries(contract.find((entry) => entry.name === name).members);
  return {
    ...Object.fromEntries(['Team', 'View', 'Draw', 'Field'].map((name) => [name, members(name)])),
    gridsoccer: publicEntries(contract),
    kit: publicEntries(
      exported.flatMap((name) => [...kit, ...contract].find((entry) => entry.name === name) ?? []),
    ),
  };
}
