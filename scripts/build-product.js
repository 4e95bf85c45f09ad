// Writes the built product, with its libraries bundled in, to the folder that the wheel carries.
// Files keep the paths that they have in the npm package, by which the code finds them.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { build } from 'esbuild';
import { WHEEL_COMPILER } from '../dist/cli/studio/site.js';
import { compilerScript } from './build-typescript.js';

const [product] = process.argv.slice(2);
const read = (path) => readFileSync(path, 'utf8');
const slashed = (path) => path.replaceAll(sep, '/');
const copy = (path, to = path) => cpSync(path, join(product, to), { recursive: true });

const distFiles = readdirSync('dist', { recursive: true, withFileTypes: true })
  .filter((item) => item.isFile())
  .map((item) => slashed(join(item.parentPath, item.name)))
  .filter((path) => !path.startsWith('dist/lab/'));

/** Scripts in these folders are read as files, or are bundles already. */
const isModule = (path) => path.endsWith('.js') && !/^dist\/(bundles|teams|web)\//.test(path);

/** The modules that Python starts, and those that the code starts as threads and processes. */
function entryPoints() {
  const named = distFiles.filter(isModule).flatMap((path) => read(path).match(/dist\/[\w/-]+\.js\b/g) ?? []);
  return [...new Set(['dist/cli/main.js', 'dist/bridge/main.js', ...named.filter(isModule)])];
}

/** Gives each of our modules the `import.meta.url` that it has when it is not bundled. */
const ownUrls = (entry) => ({
  name: 'own URLs',
  setup({ onLoad }) {
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      if (!isModule(slashed(relative('.', path))) || relative('dist', path).startsWith('..'))
        return undefined;
      const url = `new URL(${JSON.stringify(slashed(relative(dirname(entry), path)))}, import.meta.url).href`;
      return { contents: read(path).replaceAll('import.meta.url', url) };
    });
  },
});

const SQLITE = 'node_modules/node-sqlite3-wasm/dist';

/** SQLite looks for its WebAssembly in `__dirname`, which a module lacks. Left out of the bundle, every command would load it. */
const sqliteFolder = (entry) => ({
  name: "SQLite's folder",
  setup({ onLoad }) {
    // With `import.meta` in it, the library would no longer be taken for CommonJS.
    const folder = `BUNDLE_FOLDER + ${JSON.stringify(`/${slashed(relative(dirname(entry), SQLITE))}`)}`;
    onLoad({ filter: /node-sqlite3-wasm\.js$/ }, ({ path }) => ({
      contents: read(path).replaceAll('__dirname', folder),
    }));
  },
});

/** Resolves to the files that went into the bundle. */
async function bundle(entry) {
  const { metafile } = await build({
    entryPoints: [entry],
    outfile: join(product, entry),
    bundle: true,
    platform: 'node',
    format: 'esm',
    // BullMQ's packer does without its native add-on, and loads the other clients only if asked for them.
    external: ['esbuild', 'msgpackr-extract', 'pg', 'redis'],
    // tsconfig.json would send the built-in teams to the kit's source, and the kit would be here twice.
    tsconfigRaw: '{}',
    // Libraries in CommonJS require Node's modules.
    banner: {
      js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url), BUNDLE_FOLDER = import.meta.dirname;",
    },
    plugins: [ownUrls(entry), sqliteFolder(entry)],
    metafile: true,
    logLevel: 'warning',
  });
  return Object.keys(metafile.inputs);
}

function copyLicences(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  for (const folder of folders) {
    const { name, version, license } = JSON.parse(read(`${folder}/package.json`));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    if (files.length === 0 && !license) throw new Error(`${name} has no licence to go with it`);
    // A few packages only name their licence and their author.
    for (const file of files.length > 0 ? files : ['package.json'])
      copy(join(folder, file), `licences/${name}@${version}/${file}`);
  }
}

for (const path of distFiles.filter((file) => !isModule(file))) copy(path);
// Judged teams import this copy of the Python package, as they do in the npm package.
for (const path of ['LICENSE', 'include', 'python/gridsoccer', 'runners', 'starters']) copy(path);
// `exploit` runs these.
for (const path of ['examples/exploit.py', 'examples/league.py']) copy(path);
copy(`${SQLITE}/node-sqlite3-wasm.wasm`);
copyLicences((await Promise.all(entryPoints().map(bundle))).flat());

// The portable build has the API and the version of the native one, and takes its place.
const COMPILER_FILES = [
  'package.json',
  'LICENSE.md',
  'lib/main.js',
  'esbuild.wasm',
  'wasm_exec.js',
  'wasm_exec_node.js',
];
for (const file of COMPILER_FILES) copy(`node_modules/esbuild-wasm/${file}`, `node_modules/esbuild/${file}`);
writeFileSync(join(product, 'dist/web/compiler.js'), compilerScript(WHEEL_COMPILER));
// Left alone, V8 goes on optimising the compiler for seconds after the command has ended.
copy('node_modules/esbuild-wasm/bin/esbuild', 'node_modules/esbuild/bin/original.js');
writeFileSync(
  join(product, 'node_modules/esbuild/bin/esbuild'),
  "require('node:v8').setFlagsFromString('--wasm-tiering-budget=2000000000');\nrequire('./original.js');\n",
);

const { name, version, type, engines, peerDependencies } = JSON.parse(read('package.json'));
const manifest = { name, version, type, engines, peerDependencies };
writeFileSync(join(product, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
