import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file of the package, by its path from the package's root. It is the same from src/ and from dist/. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const packageText = (path: string): string => readFileSync(packagePath(path), 'utf8');

export function manifest(): { version: string; peerDependencies: Record<string, string> } {
  return JSON.parse(packageText('package.json'));
}
