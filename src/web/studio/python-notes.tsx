import { pythonLoading } from '../python/client.ts';

export function PythonStatus() {
  if (!pythonLoading.value) return null;
  return (
    <p class="python-status" role="status">
      Loading Python…
    </p>
  );
}

/** Whether Python is loading, and how it differs from the command line's. */
export function PythonNotes() {
  return (
    <div class="faint python-notes">
      <PythonStatus />
      <details>
        <summary>How Python {PYTHON_VERSION} here differs from the command line</summary>
        <ul>
          <li>
            A <code>set</code> may iterate in another order, and <code>hash()</code> gives other numbers. Loop
            over <code>sorted(…)</code> to get the same game in both.
          </li>
          <li>
            There is no numpy, and no other installed package. A team is one file, with the standard library,{' '}
            <code>gridsoccer</code> and its kit.
          </li>
          <li>It is slower, with the same time limits.</li>
          <li>It needs no web server: the studio also runs Python when it is opened from disk.</li>
        </ul>
      </details>
    </div>
  );
}
