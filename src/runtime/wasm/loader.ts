import { TeamFault } from '../../game/fault.ts';
import type { WasmBuild } from '../../pack/team-code.ts';
import { GAME_MODULE, PAGE_BYTES, WASI_MODULE } from '../../pack/wasm/interface.ts';
import { gameImports } from './game-imports.ts';
import { wasiImports } from './wasi.ts';
import type { World } from './world.ts';

const PAGES_PER_MB = 2 ** 20 / PAGE_BYTES;
/** Up to this size, wiping a memory for the next game costs less than making one and collecting the old. */
const MOST_WIPED_PAGES = 2 * PAGES_PER_MB;

const BLANK_PAGE = Buffer.alloc(PAGE_BYTES);

/** Most pages are stack that was never used. Writing to those would empty the processor's cache. */
function wipe({ buffer }: WebAssembly.Memory): void {
  const bytes = new Uint8Array(buffer);
  for (let start = 0; start < bytes.length; start += PAGE_BYTES) {
    if (BLANK_PAGE.compare(bytes, start, start + PAGE_BYTES) !== 0) bytes.fill(0, start, start + PAGE_BYTES);
  }
}

/** One build of a team, compiled once so that its optimised code lasts from game to game. */
export class Loader {
  readonly build: WasmBuild;
  readonly #module: WebAssembly.Module;
  readonly #world: World;
  readonly #limitMb: number;
  readonly #imports: Record<string, Record<string, unknown>>;
  #spare: WebAssembly.Memory | undefined;

  constructor(build: WasmBuild, world: World, limitMb: number) {
    this.build = build;
    this.#module = new WebAssembly.Module(Buffer.from(build.module, 'base64'));
    this.#world = world;
    this.#limitMb = limitMb;
    const wasi = wasiImports(world, build.needsClock ? 1n : 0n);
    const wanted = WebAssembly.Module.imports(this.#module).filter(({ module }) => module === WASI_MODULE);
    this.#imports = {
      [GAME_MODULE]: gameImports(world),
      [WASI_MODULE]: Object.fromEntries(wanted.map(({ name }) => [name, wasi(name)])),
    };
  }

  /** The exports of a new instance, whose globals, tables and memory hold nothing of any earlier one. */
  instantiate(): Record<string, unknown> {
    this.#world.memory = this.#blankMemory();
    this.#imports[GAME_MODULE].memory = this.#world.memory;
    try {
      return new WebAssembly.Instance(this.#module, this.#imports).exports;
    } finally {
      this.#imports[GAME_MODULE].memory = undefined;
    }
  }

  /** Takes back the memory of an instance that will not be called again. */
  recycle(memory: WebAssembly.Memory): void {
    const pages = memory.buffer.byteLength / PAGE_BYTES;
    if (pages === this.build.pages.initial && pages <= MOST_WIPED_PAGES) this.#spare = memory;
  }

  #blankMemory(): WebAssembly.Memory {
    const spare = this.#spare;
    this.#spare = undefined;
    if (spare) {
      wipe(spare);
      return spare;
    }
    const { initial, maximum } = this.build.pages;
    const allowed = this.#limitMb * PAGES_PER_MB;
    const limit = { name: 'memoryMb', value: this.#limitMb } as const;
    if (initial > allowed) throw new TeamFault({ kind: 'memory', limit, cause: 'memory-at-start' });
    return new WebAssembly.Memory({ initial, maximum: Math.min(maximum, allowed) });
  }
}
