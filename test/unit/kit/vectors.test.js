import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as kit from '../../../src/kit/index.ts';
import { VECTORS_FILE, vectorsText } from './vectors.js';

test('the vectors that the Python kit is held to are current', () => {
  const isCurrent = readFileSync(VECTORS_FILE, 'utf8') === vectorsText();
  assert.ok(isCurrent, 'if the change is meant, run: node --import tsx scripts/kit-vectors.js');
});

test('the Python kit exports the same functions and constants, in snake case', () => {
  const source = readFileSync(new URL('../../../python/gridsoccer/kit/__init__.py', import.meta.url), 'utf8');
  const python = Array.from(source.matchAll(/^ {4}"([a-z_]+|[A-Z_]+)",$/gm), ([, name]) => name);
  const snakeCase = (name) => name.replace(/(?<=[a-z])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  assert.deepEqual(python.sort(), Object.keys(kit).map(snakeCase).sort());
});
