// Builds dist/: one module and one declaration file for each source file, and the bundles.
import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { buildBundles } from './bundles.js';
import { engineDigest } from './engine-digest.js';

rmSync('dist', { recursive: true, force: true });
const compiled = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
if (compiled.status !== 0) process.exit(1);
await buildBundles();
copyFileSync('src/pages/site/site.css', 'dist/pages/site/site.css');
copyFileSync('src/pages/feedback.css', 'dist/pages/feedback.css');
writeFileSync('dist/engine-digest.txt', engineDigest());
chmodSync('dist/cli/main.js', 0o755);
await import('./build-web.js');
