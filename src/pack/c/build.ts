// Compiles and links a team. This runs in the compiler's thread.
import { FIELDS } from '../../game/field.ts';
import type { Rules } from '../../game/team.ts';
import type { WasmBuild, WasmCode } from '../team-code.ts';
import { prepareModule } from '../wasm/prepare.ts';
import { explainRefusal, troubleIn, withImplicitInts } from './diagnostics.ts';
import type { CSources } from './files.ts';
import { COMPILE_FLAGS, DIALECT_FLAGS, type Dialect, LINK_FLAGS, SUPPORT_FLAGS } from './flags.ts';
import { linesOf } from './lines.ts';
import {
  type Clang,
  INCLUDE_FOLDER,
  layOut,
  Refusal,
  runClang,
  TEAM_FOLDER,
  type ToolRun,
} from './toolchain.ts';

export interface BuildRequest extends CSources {
  /** The contents of include/. */
  readonly include: Readonly<Record<string, string>>;
}

const isC = (unit: string) => unit.endsWith('.c');

/** Our support code is the same for every team. */
let support: Buffer | undefined;

/** One try at a team, with its `.c` files taken as one dialect. */
class Attempt {
  readonly #clang: Clang;
  readonly #units: readonly string[];
  readonly #dialect: Dialect;
  #files: Record<string, string>;

  constructor(clang: Clang, { files, units, include }: BuildRequest, dialect: Dialect) {
    this.#clang = clang;
    this.#units = units;
    this.#dialect = dialect;
    this.#files = layOut(files, include);
  }

  /** `MAX_X` and `MAX_Y` must be constants, for they size arrays. So files that use them are compiled twice. */
  async build(): Promise<WasmCode> {
    const forTcl: ToolRun[] = [];
    for (const unit of this.#units) forTcl.push(await this.#compile(unit, 'tcl'));
    const code: WasmCode = { kind: 'wasm', build: await this.#link(forTcl) };

    const usesFieldSize = ({ said }: ToolRun) => /macro 'MAX_[XY]' has been marked/.test(said);
    if (!forTcl.some(usesFieldSize)) return code;
    const forClassic: ToolRun[] = [];
    for (const [index, object] of forTcl.entries())
      forClassic.push(usesFieldSize(object) ? await this.#compile(this.#units[index], 'classic') : object);
    return { ...code, classicBuild: await this.#link(forClassic) };
  }

  async #compile(unit: string, rules: Rules): Promise<ToolRun> {
    const dialect = isC(unit) ? this.#dialect : 'c++';
    const { width, height } = FIELDS[rules];
    const args = [
      ...['clang', ...COMPILE_FLAGS, ...DIALECT_FLAGS[dialect]],
      ...[`-DMAX_X=${width}`, `-DMAX_Y=${height}`, TEAM_FOLDER + unit],
    ];
    return dialect === 'c++' ? this.#compileCxx(args) : this.#compileC(args);
  }

  /** Old C declares a variable in a header, without `extern`. WebAssembly can merge those only if they are weak. */
  async #compileC(args: readonly string[]): Promise<ToolRun> {
    const { made, said } = await runClang(this.#clang, [...args, '-fcommon', '-S'], this.#files);
    const weakened = made.toString('latin1').replace(/^(@\S+ =) common /gm, '$1 weak ');
    const assembled = await runClang(this.#clang, ['clang', '-flto', '-c', '/unit.ll'], {
      '/unit.ll': weakened,
    });
    return { made: assembled.made, said };
  }

  /** Old C++ leaves out `int`, which no flag of clang's allows. So it is put in wherever clang asks for it. */
  async #compileCxx(args: readonly string[]): Promise<ToolRun> {
    const compile = () => runClang(this.#clang, [...args, '-c'], this.#files);
    return compile().catch((refusal: Refusal) => {
      const mended = withImplicitInts(this.#files, refusal.message);
      if (!mended) throw refusal;
      this.#files = mended;
      return compile();
    });
  }

  async #link(objects: readonly ToolRun[]): Promise<WasmBuild> {
    const compileSupport = ['clang', ...SUPPORT_FLAGS, `${INCLUDE_FOLDER}support.c`];
    support ??= (await runClang(this.#clang, compileSupport, this.#files)).made;
    const inputs = Object.fromEntries([
      ...objects.map(({ made }, index) => [`/objects/${this.#units[index]}.o`, made]),
      ['/support.o', support],
    ]);
    const { made } = await runClang(this.#clang, ['clang++', ...Object.keys(inputs), ...LINK_FLAGS], inputs);
    return prepareModule(made, linesOf(made, TEAM_FOLDER));
  }
}

/** Whether another dialect has a chance where plain C has failed like this. */
function mayHelp(dialect: Dialect, { units }: BuildRequest, said: string): boolean {
  if (!units.some(isC)) return false;
  if (dialect === 'bare c') return /^\/usr\/include\/.*: note: (previous|expanded)/m.test(said);
  return !said.includes('wasm-ld: ') || !units.every(isC);
}

/**
 * Most makefiles of 1995 gave `main.c` to g++, and some to gcc, so a `.c` file may be either language.
 * If no dialect fits, the `LoadError` is that of the one that came nearest.
 */
export async function buildTeam(clang: Clang, request: BuildRequest): Promise<WasmCode> {
  const refusals: string[] = [];
  for (const dialect of ['c', 'bare c', 'c++'] as const) {
    if (dialect !== 'c' && !mayHelp(dialect, request, refusals[0])) continue;
    try {
      return await new Attempt(clang, request, dialect).build();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error.message);
    }
  }
  const [nearest] = refusals.sort((a, b) => troubleIn(a) - troubleIn(b));
  throw explainRefusal(nearest, request.files);
}
