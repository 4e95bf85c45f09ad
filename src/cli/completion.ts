import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve, sep } from 'node:path';
import { LoadError } from '../common/errors.ts';
import { packagePath, packageText } from '../common/paths.ts';
import { findPython } from '../runtime/program/python.ts';
import { isTaken, writeNewFiles } from './new-files.ts';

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
  const existing = ['tsconfig.json', 'jsconfig.json'].map((name) => join(folder, name)).find(isTaken);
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
  writeNewFiles([[config, `${JSON.stringify({ compilerOptions }, null, 2)}\n`]]);
  return `Wrote ${config}, so that your editor can complete and check the code. The team does not need it.`;
}

/** The version of the Python that plays teams, if it has the package. */
function pythonWithPackage(): string | undefined {
  try {
    const { modules, version } = findPython();
    return modules.includes('gridsoccer') ? version.join('.') : undefined;
  } catch (error) {
    if (error instanceof LoadError) return undefined;
    throw error;
  }
}

/** As .pyi files, which editors prefer, which Python does not import, and which are never taken for a team. */
function stubsIn(folder: string): [string, string][] {
  return readdirSync(packagePath('python/gridsoccer'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.py'))
    .map((name) => [join(folder, `${name}i`), packageText(`python/gridsoccer/${name}`)]);
}

/** Where pip has not installed the package, stands in for it: editors and scripts both look beside the file. */
export function setUpPythonCompletion(folder: string): string {
  const loader = join(folder, 'gridsoccer.py');
  const stubs = join(folder, 'gridsoccer');
  const version = pythonWithPackage();
  if (version)
    return `Your editor will find its types in the installed package, if it uses the same Python ${version} environment.`;
  const existing = [loader, stubs].find(isTaken);
  if (existing) return `Left ${existing} as it is. Your editor looks there for the types.`;

  const location = `FOLDER_OF_PACKAGE = ${JSON.stringify(packagePath('python'))}`;
  const text = packageText('starters/gridsoccer.py').replace('FOLDER_OF_PACKAGE = ""', () => location);
  writeNewFiles([[loader, text], ...stubsIn(stubs)]);
  return `Wrote ${loader} and ${stubs}${sep}, for your editor, scripts and tests. The team does not need them.`;
}
