// Bundles the code that runs where node_modules cannot be seen: beside a team, or in its sandbox.
import { readFileSync, writeFileSync } from 'node:fs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { rollup } from '@rollup/wasm-node';
import { build } from 'esbuild';
import wabt from 'wabt';

const common = { bundle: true, target: 'es2023', logLevel: 'warning', format: 'esm' };

/**
 * For the code that plays isolated games. esbuild would turn each module's constants into `var`, which V8
 * cannot fold into hot code: games then take 5% more instructions. Rollup leaves them, and reads what tsc wrote.
 */
async function bundleHotCode(input, output) {
  const bundle = await rollup({ input, plugins: [nodeResolve()] });
  await bundle.write(output);
}

async function assemble(input, output) {
  const module = (await wabt()).parseWat(input, readFileSync(input, 'utf8'));
  writeFileSync(output, module.toBinary({}).buffer);
}

export async function buildBundles() {
  await Promise.all([
    bundleHotCode('dist/judge/sandbox/main.js', { file: 'dist/bundles/sandbox.mjs' }),
    // A script whose value is its exports, and which leaves no global behind.
    bundleHotCode('dist/runtime/script/guest.js', {
      file: 'dist/bundles/guest.js',
      format: 'iife',
      name: 'guest',
      banner: '(() => {',
      footer: 'return guest; })()',
    }),
    // What a team gets if it imports 'gridsoccer': a copy of its own.
    build({
      ...common,
      entryPoints: ['src/index.ts'],
      outfile: 'dist/bundles/library.js',
      external: ['gridsoccer/kit', './teams/index.ts'],
    }),
    // Its built-in teams are apart, so that a grading can tell who uses them.
    build({
      ...common,
      entryPoints: ['src/teams/index.ts'],
      outfile: 'dist/bundles/teams.js',
      external: ['gridsoccer/kit'],
    }),
    // An export that was trained on the champion's observation takes a copy, since the next champion's may differ.
    build({
      ...common,
      entryPoints: ['src/teams/champion/observer.ts'],
      outfile: 'dist/bundles/observer.js',
      external: ['gridsoccer/kit'],
    }),
  ]);
  await assemble('src/runtime/network/layer.wat', 'dist/bundles/layer.wasm');
}
