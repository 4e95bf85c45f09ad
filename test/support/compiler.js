import { join } from 'node:path';
import { findCompiler } from '../../dist/pack/c/compiler.js';
import { ROOT } from './cli.js';
import { skipUnless } from './programs.js';

// Tests keep out of the user's cache, and share one that goes with each build.
process.env.XDG_CACHE_HOME = join(ROOT, 'dist/lab/cache');

/** Test options for a test that compiles C. */
export const needsCompiler = skipUnless(findCompiler(), 'needs @yowasp/clang, which is not installed');
