import { packagePath } from '../../common/paths.ts';
import { nodeFiles } from '../../process/bubblewrap.ts';

/** Node, the engine and garbage that is not yet collected need this much beside what teams hold. */
const RUNTIME_MB = 96;

/** Node renamed the flag of its permission model. */
const PERMISSION = process.allowedNodeEnvironmentFlags.has('--permission')
  ? '--permission'
  : '--experimental-permission';

/** How to start the Node process for script and WebAssembly teams: one that many share, or one for a single team. */
export function sandboxLaunch(mode: 'shared' | 'separate', memoryMb: number) {
  const bundles = packagePath('dist/bundles');
  return {
    command: process.execPath,
    args: [
      PERMISSION,
      `--allow-fs-read=${bundles}`,
      '--disallow-code-generation-from-strings',
      '--no-warnings',
      `--max-old-space-size=${memoryMb + RUNTIME_MB}`,
      packagePath('dist/bundles/sandbox.mjs'),
      mode,
      String(memoryMb),
    ],
    readable: [...nodeFiles(), bundles],
    slackMb: memoryMb / 2 + RUNTIME_MB,
  };
}
