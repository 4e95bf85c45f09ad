// Builds dist/: one module and one declaration file for each source file, and the bundles.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { buildBundles } from './bundles.js';
import { engineDigest } from './engine-digest.js';

rmSync('dist', { recursive: true, force: true });
const compiled = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
if (compiled.status !== 0) process.exit(1);
await buildBundles();
for (const file of readdirSync('src/pages', { recursive: true }).filter((name) => name.endsWith('.css')))
  cpSync(`src/pages/${file}`, `dist/pages/${file}`);
writeFileSync('dist/engine-digest.txt', engineDigest());
chmodSync('dist/cli/main.js', 0o755);
await import('./build-web.js');
