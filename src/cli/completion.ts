import { copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { packagePath } from '../common/paths.ts';

const typesOf = (entry: string) => [packagePath(`dist/${entry}.d.ts`)];

function packageIsVisibleFrom(folder: string): boolean {
  try {
    return Boolean(createRequire(resolve(folder, 'team.js')).resolve('gridsoccer'));
  } catch {
    return false;
  }
}

/** Lets an editor find our types from a team's folder, where nothing need be installed. Says what it did. */
export function setUpCompletion(folder: string): string {
  if (packageIsVisibleFrom(folder)) return 'Your editor will find its types in the installed package.';
  const paths = { gridsoccer: typesOf('index'), 'gridsoccer/kit': typesOf('kit/index') };
  const existing = ['tsconfig.json', 'jsconfig.json']
    .map((name) => join(folder, name))
    .find((path) => existsSync(path));
  if (existing)
    return `Left ${existing} as it is. For completion, its compilerOptions need "paths": ${JSON.stringify(paths)}`;

  const compilerOptions = {
    strict: true,
    noEmit: true,
    allowJs: true,
    allowImportingTsExtensions: true,
    target: 'es2023',
    lib: ['es2023', 'webworker'],
    module: 'esnext',
    moduleResolution: 'bundler',
    skipLibCheck: true,
    paths,
  };
  const config = join(folder, 'tsconfig.json');
  writeFileSync(config, `${JSON.stringify({ compilerOptions }, null, 2)}\n`, { flag: 'wx' });
  return `Wrote ${config}, so that your editor can complete and check the code. The team does not need it.`;
}

/** Every editor and type checker for Python looks beside the file, so the contract's module goes there. */
export function setUpPythonCompletion(folder: string): string {
  const copy = join(folder, 'gridsoccer.py');
  if (existsSync(copy)) return `Your editor will find its types in ${copy}.`;
  copyFileSync(packagePath('python/gridsoccer/_contract.py'), copy);
  return `Wrote ${copy}, so that your editor can complete and check the code. The team does not need it.`;
}
