// The memory and the file system under one Pyodide. This is all that rests on Emscripten's internals.
import type { PyodideAPI } from 'pyodide';
import { TEAM_FOLDER } from './pyodide.ts';

const PAGE_BYTES = 65_536;

interface Internals {
  readonly _module: { readonly memory: WebAssembly.Memory };
  readonly ERRNO_CODES: Readonly<Record<string, number>>;
  readonly FS: {
    streams: ({ fd: number | null } | null)[];
    nodePermissions(node: { mode: number }, permissions: string): number;
    isChrdev(mode: number): boolean;
    chdir(path: string): void;
    writeFile(path: string, text: string): void;
  };
}

/** Files are read-only and memory is limited, as under the judge, and the whole state can be put back. */
export class Machine {
  /** Whether the memory limit has been reached since the last `restore`. */
  outOfMemory = false;
  readonly #memory: WebAssembly.Memory;
  readonly #files: Internals['FS'];
  readonly #openFiles: Internals['FS']['streams'];
  #writable = false;

  /** The memory may grow by `extraMb` from its present size. */
  constructor(pyodide: PyodideAPI, extraMb: number) {
    const { _module, FS, ERRNO_CODES } = pyodide as unknown as Internals;
    this.#memory = _module.memory;
    this.#files = FS;
    this.#openFiles = [...FS.streams];
    FS.nodePermissions = ({ mode }, permissions) =>
      permissions.includes('w') && !this.#writable && !FS.isChrdev(mode) ? ERRNO_CODES.EROFS : 0;
    this.#limitMemory(this.#memory.buffer.byteLength + extraMb * 2 ** 20);
  }

  writeTeamFile(name: string, text: string): void {
    this.#writable = true;
    this.#files.writeFile(`${TEAM_FOLDER}/${name}`, text);
    this.#writable = false;
  }

  /** Call this and `restore` only while Python is not running. */
  snapshot(): Uint8Array {
    return new Uint8Array(this.#memory.buffer).slice();
  }

  restore(snapshot: Uint8Array): void {
    // The allocator's state is in the snapshot, so whatever lies beyond it becomes free.
    new Uint8Array(this.#memory.buffer).set(snapshot);
    this.#files.streams = this.#openFiles.map((stream, fd) => stream && Object.assign(stream, { fd }));
    this.#files.chdir(TEAM_FOLDER);
    this.outOfMemory = false;
  }

  /** Emscripten turns a failure to grow into a failed allocation, and Python that into a MemoryError. */
  #limitMemory(mostBytes: number): void {
    const memory = this.#memory;
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      this.outOfMemory = memory.buffer.byteLength + pages * PAGE_BYTES > mostBytes;
      if (this.outOfMemory) throw new RangeError('over the memory limit');
      return grow(pages);
    };
  }
}
