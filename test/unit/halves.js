// Starting tsx and warming up the engine take longer than most files' tests, so the files share two processes.
// A hook at a file's top level would therefore run for other files' tests too.
import { readdirSync } from 'node:fs';

/** Loads every second file, from the first or the second. */
export async function importHalf(half) {
  const files = readdirSync(import.meta.dirname, { recursive: true }).filter((file) =>
    file.endsWith('.test.js'),
  );
  for (const [index, file] of files.sort().entries()) if (index % 2 === half) await import(`./${file}`);
}
