import { c } from './c/language.ts';
import { endingOf } from './folders.ts';
import type { Language } from './language.ts';
import { notebook } from './notebook/language.ts';
import { executable } from './program/executable.ts';
import { python } from './program/python.ts';
import { tcl } from './program/tcl.ts';
import { script } from './script/language.ts';
import { wasm } from './wasm/language.ts';

/** In order of their claim on a folder: a `run` file may start code in any language. */
export const LANGUAGES: readonly Language[] = [executable, script, c, wasm, python, tcl, notebook];

export function languageOf(path: string): Language | undefined {
  return (
    LANGUAGES.find(({ extensions }) => extensions.includes(endingOf(path))) ??
    LANGUAGES.find((language) => language.claims?.(path))
  );
}

export const isTeamFile = (path: string): boolean => languageOf(path) !== undefined;

const TEXT_ENDINGS = [...[script, c, python, tcl].flatMap(({ extensions }) => extensions), '.h', '.hpp'];

export const isSourceText = (path: string): boolean => TEXT_ENDINGS.includes(endingOf(path));
