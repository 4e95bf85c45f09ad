// Bundles the code that runs where node_modules cannot be seen: beside a team, or in its sandbox.
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { restoreConst } from './restore-const.js';

const common = { bundle: true, target: 'es2023', logLevel: 'warning', format: 'esm' };

export async function buildBundles() {
  await Promise.all([
    build({
      ...common,
      entryPoints: ['src/judge/sandbox/main.ts'],
      outfile: 'dist/bundles/sandbox.mjs',
      platform: 'node',
    }),
    // A script whose value is its exports, and which leaves no global behind.
    build({
      ...common,
      entryPoints: ['src/runtime/script/guest.ts'],
      outfile: 'dist/bundles/guest.js',
      format: 'iife',
      globalName: 'guest',
      banner: { js: '(() => {' },
      footer: { js: 'return guest; })()' },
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
  ]);
  for (const [name, isWrapped] of [
    ['sandbox.mjs', false],
    ['guest.js', true],
  ]) {
    const path = `dist/bundles/${name}`;
    writeFileSync(path, restoreConst(readFileSync(path, 'utf8'), isWrapped));
  }
}
