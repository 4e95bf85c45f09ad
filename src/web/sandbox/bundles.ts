// The large parts of the studio, each of which is loaded when it is first needed.
import { LRUCache } from 'lru-cache';

/** A bundle is a classic script, because a page that was opened from disk can load nothing else. */
async function runScript(file: string, name: string): Promise<unknown> {
  const script: HTMLScriptElement & { bundle?: unknown } = document.createElement('script');
  script.src = file;
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  if (script.bundle) return script.bundle;
  throw new Error(
    `${name} could not be loaded from ${script.src}. Check the connection and that the site has this file, then run again.`,
  );
}

/** Calls `load` once and shares the result. After a failure, the next call tries again. */
export function lazily<Value extends object>(load: () => Promise<Value>): () => Promise<Value> {
  const cache = new LRUCache<string, Value>({ max: 1, fetchMethod: () => load() });
  return () => cache.forceFetch('value');
}

/** Returns the function that loads a bundle. `name` is for the message if it cannot. */
export const bundleIn = <Bundle extends object>(file: string, name: string): (() => Promise<Bundle>) =>
  lazily(() => runScript(file, name) as Promise<Bundle>);
