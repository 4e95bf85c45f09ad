import { seededRandom } from '../../game/chance.ts';
import { Code } from '../../game/directions.ts';
import type { NamedDriver } from '../../game/driver.ts';
import { TeamFault } from '../../game/fault.ts';
import { FIELDS } from '../../game/field.ts';
import type { Briefing, Hook } from '../../game/match.ts';
import type { Notebook } from '../../game/notebook.ts';
import type { TeamInfo } from '../../game/params.ts';
import type { Rules } from '../../game/team.ts';
import { tidyName } from '../../game/text.ts';
import type { Senses } from '../../game/view.ts';
import type { WasmBuild, WasmCode } from '../../pack/team-code.ts';
import { HOOK_EXPORTS } from '../../pack/wasm/interface.ts';
import { explainTrap } from './explain.ts';
import { decodeText } from './game-imports.ts';
import { Loader } from './loader.ts';
import { Printer } from './printer.ts';
import { createRelay } from './relay.ts';
import type { World } from './world.ts';

const NEARLY_FULL = 0.9;
const RULES_CODES: Readonly<Record<Rules, number>> = { tcl: 0, classic: 1 };

/** Calls a WebAssembly team. It can reach only its own memory and our imports, in whatever process it runs. */
export class WasmDriver implements NamedDriver {
  readonly #code: WasmCode;
  readonly #limitMb: number;
  readonly #noMemory = new WebAssembly.Memory({ initial: 0, maximum: 0 });
  readonly #world: World;
  readonly #loaders = new Map<WasmBuild, Loader>();
  readonly #relay = createRelay();
  readonly #act = this.#relay.act;
  #loader: Loader | undefined;
  #exports: Record<string, unknown> = {};
  #senses: Senses | undefined;

  constructor(code: WasmCode, memoryMb: number) {
    this.#code = code;
    this.#limitMb = memoryMb;
    this.#world = {
      memory: this.#noMemory,
      random: seededRandom(0),
      senses: undefined,
      notebook: undefined,
      printer: undefined,
    };
  }

  teamInfo(): TeamInfo {
    this.#start('tcl', 0, undefined);
    const address = Number(this.#call('team_name') ?? 0) >>> 0;
    const name = address === 0 ? '' : decodeText(new Uint8Array(this.#world.memory.buffer).subarray(address));
    this.#finish();
    return { name: tidyName(name.split('\0')[0], '') };
  }

  create(
    { rules, kickerFollows, points, seed }: Briefing,
    senses: Senses,
    notebook: Notebook | undefined,
  ): void {
    const { width, height, kickDistance } = FIELDS[rules];
    this.#start(rules, seed, notebook);
    this.#senses = senses;
    this.#call('create', RULES_CODES[rules], Number(kickerFollows), points, width, height, kickDistance);
  }

  hook(name: Hook): void {
    this.#call(HOOK_EXPORTS[name]);
    if (name === 'gameOver') this.#finish();
  }

  act(): number {
    const senses = this.#senses as Senses;
    const act = this.#act;
    let code: number;
    try {
      code = act(senses.player(), senses.x(), senses.y(), senses.ballDirection(), senses.occupants());
    } catch (thrown) {
      throw this.#fault(thrown);
    }
    this.#world.printer?.flush();
    if (code >= 0 && code <= Code.Stay) return code;
    throw this.#fault(
      new TeamFault({ kind: 'invalid-action', cause: 'not-an-action-code', words: String(code) }),
    );
  }

  #start(rules: Rules, seed: number, notebook: Notebook | undefined): void {
    this.#finish();
    const world = this.#world;
    world.random = seededRandom(seed);
    world.notebook = notebook;
    world.printer = notebook && new Printer(notebook);
    const build = (rules === 'classic' && this.#code.classicBuild) || this.#code.build;
    this.#loader = this.#loaders.get(build) ?? new Loader(build, world, this.#limitMb);
    this.#loaders.set(build, this.#loader);
    try {
      this.#exports = this.#loader.instantiate();
    } catch (thrown) {
      throw this.#fault(thrown);
    }
    this.#relay.table.set(0, this.#exports.act);
    this.#call('_initialize');
  }

  /** Makes a call that is not a turn, if the team exports it. */
  #call(name: string, ...values: number[]): unknown {
    const exported = this.#exports[name];
    this.#world.senses = undefined;
    try {
      const answer = typeof exported === 'function' ? exported(...values) : undefined;
      this.#world.printer?.flush();
      this.#world.senses = this.#senses;
      return answer;
    } catch (thrown) {
      throw this.#fault(thrown);
    }
  }

  /** A fault ends the team's game. */
  #fault(thrown: unknown): TeamFault {
    const { build } = this.#loader as Loader;
    const limitMb = this.#limitMb;
    const nearlyFull = this.#world.memory.buffer.byteLength > NEARLY_FULL * limitMb * 2 ** 20;
    this.#world.printer?.flush();
    this.#finish();
    return thrown instanceof TeamFault
      ? thrown
      : new TeamFault(explainTrap(thrown, build, { limitMb, nearlyFull }));
  }

  /** Lets go of the team's memory, which must not count against the next game. */
  #finish(): void {
    const world = this.#world;
    if (world.memory !== this.#noMemory) this.#loader?.recycle(world.memory);
    world.memory = this.#noMemory;
    world.senses = undefined;
    this.#exports = {};
    this.#relay.table.set(0, null);
  }
}
