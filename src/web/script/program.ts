// The editor's team as a TypeScript program, with the types that the contract implies written in.
import ts from 'typescript-js';

export const TEAM_FILE = '/team.ts';
const GLOBALS_FILE = '/globals.d.ts';
const GLOBALS =
  'declare const console: Record<string, (...values: unknown[]) => void>; declare let module: any, exports: any, require: any;';

const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.Preserve,
  moduleDetection: ts.ModuleDetectionKind.Force,
  paths: { gridsoccer: ['/dist/index.d.ts'], 'gridsoccer/kit': ['/dist/kit/index.d.ts'] },
  types: [],
  // A team in plain JavaScript is as welcome as a typed one.
  strict: false,
  noImplicitReturns: true,
};

const typeNamed = (name: string) => `import('gridsoccer').${name}`;

export function nodesIn(root: ts.Node): ts.Node[] {
  const nodes = [root];
  for (const node of nodes) node.forEachChild((child) => void nodes.push(child));
  return nodes;
}

export function isAct(node: ts.Node): node is ts.FunctionLikeDeclaration {
  if (!ts.isFunctionLike(node)) return false;
  return ts.getNameOfDeclaration(node)?.getText() === 'act';
}

type Insertion = readonly [at: number, text: string];

/** The object that the file exports as its team, unless its type is already given. */
function untypedTeam(file: ts.SourceFile): ts.Node | undefined {
  const exported = file.statements.find(ts.isExportAssignment)?.expression;
  const declared = file.statements
    .flatMap((statement) => (ts.isVariableStatement(statement) ? statement.declarationList.declarations : []))
    .find(({ name, type }) => !type && name.getText() === exported?.getText());
  const team = declared?.initializer ?? exported;
  return team && ts.isObjectLiteralExpression(team) ? team : undefined;
}

/** `act` takes a view and returns an action, and any parameter named `view` is one. */
function annotationsOf(node: ts.SignatureDeclaration): Insertion[] {
  const views = node.parameters.filter(
    ({ name, type }, index) => !type && (name.getText() === 'view' || (index === 0 && isAct(node))),
  );
  const insertions = views.map(({ name }): Insertion => [name.end, `: ${typeNamed('View')}`]);
  const returns = isAct(node) && !node.type ? `: ${typeNamed('Action')}` : '';
  const closing = node.getChildren().find(({ kind }) => kind === ts.SyntaxKind.CloseParenToken);
  if (closing) return [...insertions, [closing.end, returns]];
  const [only] = node.parameters;
  return ts.isArrowFunction(node) ? [[only.getStart(), '('], ...insertions, [only.end, `)${returns}`]] : [];
}

/** No line moves. */
function withImpliedTypes(source: string): string {
  const file = ts.createSourceFile(TEAM_FILE, source, ts.ScriptTarget.Latest, true);
  const team = untypedTeam(file);
  const insertions = nodesIn(file).filter(ts.isFunctionLike).flatMap(annotationsOf);
  if (team) insertions.push([team.end, ` satisfies ${typeNamed('Team')}`]);
  return insertions
    .sort(([one], [other]) => one - other)
    .reduceRight((text, [at, inserted]) => text.slice(0, at) + inserted + text.slice(at), source);
}

/** Returns a function, so that the declarations, which are given by path, are parsed once. */
export function programMaker(declarations: Readonly<Record<string, string>>): (source: string) => ts.Program {
  const texts = new Map(Object.entries({ ...declarations, [GLOBALS_FILE]: GLOBALS }));
  const parsed = new Map<string, ts.SourceFile>();
  const host: ts.CompilerHost = {
    getSourceFile(path, options) {
      const text = texts.get(path);
      if (text !== undefined && parsed.get(path)?.text !== text)
        parsed.set(path, ts.createSourceFile(path, text, options, true));
      return parsed.get(path);
    },
    fileExists: (path) => texts.has(path),
    readFile: (path) => texts.get(path),
    writeFile() {},
    getDefaultLibFileName: () => '/lib.es2023.d.ts',
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (path) => path,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
  };
  return (source) => {
    texts.set(TEAM_FILE, withImpliedTypes(source));
    return ts.createProgram([TEAM_FILE, GLOBALS_FILE], OPTIONS, host);
  };
}
