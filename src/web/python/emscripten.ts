// The memory and the file system under one Pyodide. This is all that rests on undocumented parts of it.
import type { PyodideAPI } from 'pyodide';
import { TEAM_FOLDER } from './pyodide.ts';

const PAGE_BYTES = 65_536;

interface Internals {
  readonly _api: { fatal_error(error: unknown): never };
  readonly _module: {
    readonly memory: WebAssembly.Memory;
    readonly ___stack_pointer: WebAssembly.Global;
    _sbrk(increment: number): number;
    _dump_traceback(): void;
  };
  readonly ERRNO_CODES: Readonly<Record<string, number>>;
  readonly FS: {
    streams: ({ fd: number | null } | null)[];
    nodePermissions(node: { mode: number }, permissions: string): number;
    isChrdev(mode: number): boolean;
    chdir(path: string): void;
    writeFile(path: string, text: string): void;
  };
}

/** Files are read-only, memory is limited as under the judge, and the whole state can be put back. */
export class EmscriptenRuntime {
  /** Whether the memory limit has been reached since the last `restore`. */
  outOfMemory = false;
  readonly #module: Internals['_module'];
  readonly #files: Internals['FS'];
  readonly #openFiles: Internals['FS']['streams'];
  readonly #stackTop: number;
  #writable = false;

  /** The memory may grow by `extraMb` from its present size. */
  constructor(pyodide: PyodideAPI, extraMb: number) {
    const { _api, _module, FS, ERRNO_CODES } = pyodide as unknown as Internals;
    this.#module = _module;
    this.#files = FS;
    this.#openFiles = [...FS.streams];
    this.#stackTop = _module.___stack_pointer.value;
    FS.nodePermissions = ({ mode }, permissions) =>
      permissions.includes('w') && !this.#writable && !FS.isChrdev(mode) ? ERRNO_CODES.EROFS : 0;
    // After an exit or a stack overflow Pyodide would refuse all further use, but `restore` mends both.
    _api.fatal_error = (error) => {
      throw error;
    };
    this.#limitMemory(_module.memory.buffer.byteLength + extraMb * 2 ** 20);
  }

  writeTeamFile(name: string, text: string): void {
    this.#writable = true;
    this.#files.writeFile(`${TEAM_FOLDER}/${name}`, text);
    this.#writable = false;
  }

  /** Writes the calls in which Python stopped to its standard output, innermost first. */
  printStack(): void {
    this.#module._dump_traceback();
  }

  /** The memory in use. Call this and `restore` only while Python is not running. */
  snapshot(): Uint8Array {
    return new Uint8Array(this.#module.memory.buffer).slice(0, this.#module._sbrk(0));
  }

  restore(snapshot: Uint8Array): void {
    // The allocator's state is in the snapshot, so whatever lies beyond it becomes free.
    new Uint8Array(this.#module.memory.buffer).set(snapshot);
    this.#module.___stack_pointer.value = this.#stackTop;
    this.#files.streams = this.#openFiles.map((stream, fd) => stream && Object.assign(stream, { fd }));
    this.#files.chdir(TEAM_FOLDER);
    this.outOfMemory = false;
  }

  /** Emscripten turns a failure to grow into a failed allocation, and Python that into a MemoryError. */
  #limitMemory(mostBytes: number): void {
    const { memory } = this.#module;
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      this.outOfMemory = memory.buffer.byteLength + pages * PAGE_BYTES > mostBytes;
      if (this.outOfMemory) throw new RangeError('over the memory limit');
      return grow(pages);
    };
  }
}
