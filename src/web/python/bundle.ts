import type { PythonBundle } from './messages.ts';

const FILE = 'python.js';

let loaded: PythonBundle | undefined;

/** The bundle is a classic script, because a page that was opened from disk can load nothing else. */
export async function loadBundle(): Promise<PythonBundle> {
  if (loaded) return loaded;
  const script = document.createElement('script');
  script.src = FILE;
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  loaded = (self as { pythonBundle?: PythonBundle }).pythonBundle;
  if (loaded) return loaded;
  throw new Error(
    `Python could not be loaded from ${script.src}. Check the connection and that the site has this file, then run again.`,
  );
}
