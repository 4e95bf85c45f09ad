import { peek } from '../folders.ts';
import type { Language } from '../language.ts';
import { prepareModule } from './prepare.ts';

/** The export of a function named act, in the binary format. */
const EXPORTS_ACT = '\x03act\0';

/** A module that its author has compiled already. */
export const wasm: Language = {
  extensions: ['.wasm'],
  entryNames: ['main', 'team', 'index'],
  definesTeam: (path) => peek(path).includes(EXPORTS_ACT),
  mayImportTeam: () => false,
  pack: async (sources) => ({ kind: 'wasm', build: prepareModule(sources.read(sources.entry)) }),
};
