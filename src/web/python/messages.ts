// What the page asks of the worker that runs Python. It answers with the sandbox's reports.
import type { Keep } from '../../game/match.ts';
import type { HangSearch, StudioFixture } from '../sandbox/messages.ts';

/** What python.js holds. scripts/build-python.js writes it. */
export interface PythonBundle {
  readonly workerScript: string;
  /** Pyodide's binary files by name, gzipped and in base 64. */
  readonly pyodideFiles: Readonly<Record<string, string>>;
  /** Our own modules, by their paths from a folder on `sys.path`. */
  readonly modules: Readonly<Record<string, string>>;
}

export type PythonFiles = Omit<PythonBundle, 'workerScript'>;

export type PythonRequest =
  | { readonly kind: 'start'; readonly files: PythonFiles }
  /** Reads the source, and runs none of it. It is answered with `checked`. */
  | { readonly kind: 'check'; readonly source: string }
  | {
      readonly kind: 'play';
      readonly source: string;
      readonly fixture: StudioFixture;
      readonly keep: Keep;
      readonly search?: HangSearch;
    };
