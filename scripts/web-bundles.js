// The writing half of src/web/sandbox/bundles.ts and packed.ts.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

/** The text of a script that hands this value to whoever loads it. */
export const bundleScript = (value) => `document.currentScript.bundle = ${JSON.stringify(value)};\n`;

export const packFile = (path) => gzipSync(readFileSync(path)).toString('base64');
