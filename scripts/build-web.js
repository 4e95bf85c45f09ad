// Bundles src/web into dist/web: the studio, its tools for each language, and the viewer alone.
// It reads the declarations that tsc wrote.
import { createHash } from 'node:crypto';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { PYTHON_VERSION, pyodideLicence, pythonModules, pythonScript } from './build-python.js';
import { checkerScript, compilerScript } from './build-typescript.js';
import { describeApi } from './describe-api.js';
import { describePythonApi } from './describe-python-api.js';

const read = (path) => readFileSync(path, 'utf8');
const inputs = new Set();

/** Classic scripts, because browsers refuse modules on a page that was opened from disk. */
async function bundle(options) {
  const { metafile, outputFiles } = await build({
    bundle: true,
    minify: true,
    format: 'iife',
    loader: { '.svg': 'dataurl' },
    tsconfig: 'src/web/tsconfig.json',
    metafile: true,
    logLevel: 'warning',
    ...options,
  });
  for (const path of Object.keys(metafile.inputs)) inputs.add(path);
  return outputFiles?.[0].text;
}

/** The bundled libraries' licences ask that their notices go with them. */
function licences() {
  const folders = new Set(
    [...inputs].flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(read(`${folder}/package.json`));
    if (name === 'pyodide') return `${name} (${license})\n\n${pyodideLicence()}`;
    const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    return `${name} (${license})\n\n${file ? read(`${folder}/${file}`) : ''}`;
  });
  return [`gridsoccer\n\n${read('LICENSE')}`, ...notices].join('\n\n');
}

const [worker, frame] = await Promise.all(
  ['script/worker', 'sandbox/frame'].map((name) =>
    bundle({ entryPoints: [`src/web/${name}.ts`], write: false }),
  ),
);
const constants = {
  WORKER_SCRIPT: worker,
  FRAME_SCRIPT: frame,
  STARTER_TEAMS: { typescript: read('starters/team.ts'), python: read('starters/team.py') },
  API: describeApi(),
  PYTHON_API: describePythonApi(pythonModules()),
  PYTHON_VERSION,
};
const define = Object.fromEntries(
  Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
);
await bundle({
  entryPoints: [
    'src/web/studio.tsx',
    'src/web/viewer.tsx',
    'src/web/results.ts',
    'src/web/league.tsx',
    'src/web/playoff.tsx',
  ],
  outdir: 'dist/web',
  define,
});
writeFileSync('dist/web/python.js', await pythonScript(bundle));
writeFileSync('dist/web/compiler.js', compilerScript());
writeFileSync('dist/web/checker.js', await checkerScript(bundle));

const frameHash = `sha256-${createHash('sha256').update(frame).digest('base64')}`;
writeFileSync('dist/web/index.html', read('src/web/index.html').replace('FRAME_HASH', frameHash));
writeFileSync('dist/web/licences.txt', licences());
copyFileSync('src/web/icon.svg', 'dist/web/icon.svg');
