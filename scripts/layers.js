// Checks that imports run one way, down the layers, and that the lower ones need no Node.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { pathToFileURL } from 'node:url';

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
  ['results', 'tune'],
  ['marks', 'privacy'],
  ['pages'],
  ['api'],
  ['node.ts'],
  ['bridge', 'cli', 'web'],
  ['lab'],
];
const PACKAGE_ENTRIES = { gridsoccer: 'index.ts', 'gridsoccer/kit': 'kit' };
const IMPORT = /^(?:import|export)( type)?(?:[^;'=]*? from)? '([^']+)'|\bimport\('([^']+)'\)/gm;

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

/** What is wrong with the imports of one file, whose path is given from src/. */
export function layerProblems(file, source) {
  if (heightOf(file.split('/')[0]) < 0) return [`src/${file} is in no layer`];
  return [...source.matchAll(IMPORT)].flatMap(([, typesOnly, named, lazy]) => {
    const reason = objection(file, named ?? lazy, Boolean(typesOnly));
    return reason ? [`src/${file} imports ${named ?? lazy}: ${reason}`] : [];
  });
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const problems = readdirSync('src', { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => layerProblems(file.replaceAll('\\', '/'), readFileSync(`src/${file}`, 'utf8')));
  for (const problem of problems) console.error(problem);
  process.exitCode = problems.length > 0 ? 1 : 0;
}
