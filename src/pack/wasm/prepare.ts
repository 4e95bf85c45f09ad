// Checks a module against the interface, and rewrites it so that the judge supplies its memory.
import { LoadError } from '../../common/errors.ts';
import { suggestion } from '../../common/suggest.ts';
import type { WasmBuild } from '../team-code.ts';
import {
  ByteReader,
  customContent,
  encodeNumber,
  moduleOf,
  SECTION,
  type Section,
  sectionsOf,
  withLength,
} from './binary.ts';
import { GAME_IMPORTS, GAME_MODULE, WASI_MODULE } from './interface.ts';
import { trespassAmong } from './trespass.ts';

const ADDRESSABLE_PAGES = 65_536;
const MEMORY_KIND = 2;
const NO_MAXIMUM = 0;
const HAS_MAXIMUM = 1;

function compile(bytes: Buffer): WebAssembly.Module {
  try {
    return new WebAssembly.Module(bytes);
  } catch (error) {
    const reason = (error as Error).message.replace('WebAssembly.Module(): ', '');
    throw new LoadError(`it is not a WebAssembly module that this Node can run: ${reason}`);
  }
}

function checkInterface(compiled: WebAssembly.Module): void {
  const offered: readonly string[] = GAME_IMPORTS;
  const unknown = WebAssembly.Module.imports(compiled).filter(
    ({ module, name, kind }) =>
      kind !== 'function' || !(module === WASI_MODULE || (module === GAME_MODULE && offered.includes(name))),
  );
  if (unknown.length > 0) {
    const [{ module, name, kind }] = unknown;
    const known = offered.map((function_) => `${GAME_MODULE}.${function_}`);
    const hint =
      module === GAME_MODULE || offered.includes(name) ? suggestion(`${GAME_MODULE}.${name}`, known) : '';
    throw (
      trespassAmong(unknown.map((each) => each.name)) ??
      new LoadError(`it imports the ${kind} ${module}.${name}, which the game does not offer.${hint}`)
    );
  }
  if (!WebAssembly.Module.exports(compiled).some(({ name, kind }) => name === 'act' && kind === 'function'))
    throw new LoadError('it exports no function named act');
}

/** The count of a section that is a list, and its items. One that is absent is empty. */
function listIn(sections: readonly Section[], wanted: number): { count: number; items: ByteReader } {
  const items = new ByteReader(sections.find(({ id }) => id === wanted)?.body ?? encodeNumber(0));
  return { count: items.number(), items };
}

function pagesOf(sections: readonly Section[]): WasmBuild['pages'] {
  const { count, items } = listIn(sections, SECTION.memory);
  if (count === 0) return { initial: 0, maximum: 0 };
  const form = items.byte();
  if (count > 1 || form > HAS_MAXIMUM) throw new LoadError('a team has one memory, 32-bit and not shared');
  return { initial: items.number(), maximum: form === HAS_MAXIMUM ? items.number() : ADDRESSABLE_PAGES };
}

function importsWithMemory(sections: readonly Section[], initialPages: number): Section {
  const { count, items } = listIn(sections, SECTION.import);
  const names = [GAME_MODULE, 'memory'].map((name) => withLength(Buffer.from(name)));
  const memory = [...names, Buffer.of(MEMORY_KIND, NO_MAXIMUM), encodeNumber(initialPages)];
  return { id: SECTION.import, body: Buffer.concat([encodeNumber(count + 1), items.rest(), ...memory]) };
}

/** Throws a `LoadError`. The addresses of `lines` count from the start of the code section. */
export function prepareModule(bytes: Buffer, lines: WasmBuild['lines'] = []): WasmBuild {
  checkInterface(compile(bytes));
  const sections = sectionsOf(bytes);
  const pages = pagesOf(sections);
  const kept = [
    ...sections.filter(({ id }) => id === SECTION.type),
    importsWithMemory(sections, pages.initial),
    ...sections.filter(({ id }) => id > SECTION.import && id !== SECTION.memory),
    ...sections.filter((section) => customContent(section, 'name')),
  ];
  const code = kept.findIndex(({ id }) => id === SECTION.code);
  const codeStart = moduleOf(kept.slice(0, code + 1)).length - (kept[code]?.body.length ?? 0);
  return {
    module: moduleOf(kept).toString('base64'),
    pages,
    ...(sections.some((section) => customContent(section, 'go:buildid')) && { needsClock: true }),
    lines: lines.map(([address, place]) => [codeStart + address, place]),
  };
}
