// Checks that imports run one way, down the layers, that the lower ones need no Node, and that no two
// exported types share a name. Biome finds circles, but its import rules see only the text of a relative path.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript-js';

/** Lowest first. Parts on one line do not import each other. */
const LAYERS = [
  ['game'],
  ['kit'],
  ['teams'],
  ['index.ts'],
  ['formats', 'stats'],
  ['terminal'],
  ['analysis'],
  ['common'],
  ['files', 'process'],
  ['pack'],
  ['runtime'],
  ['judge'],
  ['queue'],
  ['run'],
  ['entries', 'learn'],
  ['schedule'],
  ['results', 'tune', 'ladder'],
  ['marks', 'privacy'],
  ['pages'],
  ['league'],
  ['playoff'],
  ['api'],
  ['node.ts'],
  ['bridge', 'cli', 'web'],
  ['lab'],
];
const PACKAGE_ENTRIES = { gridsoccer: 'index.ts', 'gridsoccer/kit': 'kit' };

const heightOf = (part) => LAYERS.findIndex((layer) => layer.includes(part));

function objection(file, specifier, typesOnly) {
  const part = file.split('/')[0];
  if (isBuiltin(specifier)) {
    const runsInBrowser = heightOf(part) <= heightOf('analysis') || part === 'web';
    return runsInBrowser ? 'this layer must run in a browser' : undefined;
  }
  const target = specifier.startsWith('.')
    ? posix.join(posix.dirname(file), specifier).split('/')[0]
    : PACKAGE_ENTRIES[specifier];
  if (target === part) return undefined;
  if (part === 'teams') {
    const asAnyTeam = specifier === 'gridsoccer/kit' || (specifier === 'gridsoccer' && typesOnly);
    return asAnyTeam ? undefined : 'built-in teams use only the contract and the kit';
  }
  return target && heightOf(target) >= heightOf(part) ? `${target} is not below ${part}` : undefined;
}

const statementsOf = (file, source) => ts.createSourceFile(file, source, ts.ScriptTarget.Latest).statements;

/** What is wrong with the imports of one file, whose path is given from src/. */
export function layerProblems(file, source) {
  if (heightOf(file.split('/')[0]) < 0) return [`src/${file} is in no layer`];
  const typeImports = statementsOf(file, source).filter(({ importClause }) => importClause?.isTypeOnly);
  return ts.preProcessFile(source).importedFiles.flatMap(({ fileName, pos }) => {
    const typesOnly = typeImports.some((statement) => statement.pos <= pos && pos < statement.end);
    const reason = objection(file, fileName, typesOnly);
    return reason ? [`src/${file} imports ${fileName}: ${reason}`] : [];
  });
}

const isExportedType = (node) =>
  [ts.isInterfaceDeclaration, ts.isTypeAliasDeclaration, ts.isClassDeclaration, ts.isEnumDeclaration].some(
    (is) => is(node),
  ) && node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword);

/** Takes each file's path and text. A built-in team is a program of its own, with its own names. */
export function nameProblems(sources) {
  const files = new Map();
  for (const [file, source] of sources.filter(([path]) => !path.startsWith('teams/')))
    for (const { name } of statementsOf(file, source).filter(isExportedType))
      files.set(name.text, [...(files.get(name.text) ?? []), `src/${file}`]);
  return [...files].flatMap(([name, paths]) =>
    paths.length > 1 ? `${name} is declared in ${paths.join(' and ')}` : [],
  );
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const sources = readdirSync('src', { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => [file.replaceAll('\\', '/'), readFileSync(`src/${file}`, 'utf8')]);
  const problems = [...sources.flatMap((each) => layerProblems(...each)), ...nameProblems(sources)];
  for (const problem of problems) console.error(problem);
  process.exitCode = problems.length > 0 ? 1 : 0;
}
