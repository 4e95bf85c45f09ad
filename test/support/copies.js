import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from './cli.js';

/** A built-in team's source as one minified file, under another name. `path` is from `src/teams`. */
export function minified(path) {
  const { outputFiles } = buildSync({
    stdin: {
      contents: `import team from './${path}'; export default { name: 'Ours', create: team.create };`,
      resolveDir: join(ROOT, 'src/teams'),
    },
    bundle: true,
    minify: true,
    format: 'esm',
    external: ['gridsoccer', 'gridsoccer/kit'],
    tsconfigRaw: '{}',
    write: false,
  });
  return outputFiles[0].text;
}
