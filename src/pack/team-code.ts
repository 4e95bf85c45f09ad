// A team as plain data, so that it can be sent to whichever process or machine plays it.
import type { Params, ParamValues } from '../game/team.ts';
import type { WorkFile } from '../process/work-folder.ts';

export interface BuiltInCode {
  readonly kind: 'built-in';
  readonly id: string;
}

export interface ScriptCode {
  readonly kind: 'script';
  /** The entry file, from the team's root. */
  readonly entry: string;
  /** An expression for a function that evaluates the team's modules afresh. */
  readonly factory: string;
  readonly sourceMap: string;
}

/** What follows this on a line that a program prints is for the judge. All else is its log. */
export const MARKER = '@gs ';

/** A team that runs as a process of its own, on a copy of its files. */
export interface ProgramCode {
  readonly kind: 'program';
  readonly language: 'python' | 'tcl' | 'any';
  /** The entry file first. */
  readonly files: readonly WorkFile[];
  /** The name by which a folder of Python may import itself. */
  readonly packageName?: string;
}

export interface WasmBuild {
  /** In base64, and rewritten to import its memory. */
  readonly module: string;
  readonly pages: { readonly initial: number; readonly maximum: number };
  /** Go's runtime refuses to start if the clock reads zero. */
  readonly needsClock?: true;
  /** In order, where each stretch of the module starts, and its file and line if it is the team's own. */
  readonly lines: readonly (readonly [address: number, place: string])[];
}

export interface WasmCode {
  readonly kind: 'wasm';
  readonly build: WasmBuild;
  /** Only for C that has the field's size compiled in. */
  readonly classicBuild?: WasmBuild;
}

export type TeamCode = BuiltInCode | ScriptCode | ProgramCode | WasmCode;

/** A team that has been read and compiled. Only `id`, `name`, `values` and `code` leave this machine. */
export interface PackedTeam {
  /** The digest of `code`, by which jobs name it. */
  readonly id: string;
  readonly code: TeamCode;
  /** The name of its file or folder until it is loaded, and then the one that it gives itself. */
  readonly name: string;
  /** The parameters that it declares, once it is loaded, and those of them that are set. */
  readonly params?: Params;
  readonly values?: ParamValues;
  /** Of the team's own files, so it changes with them and not with the release that packs them. */
  readonly hash: string;
  /** The absolute folder from which its files are named. A built-in team has none. */
  readonly root?: string;
  /** The absolute paths of its files, the entry file first. */
  readonly files: readonly string[];
  /** The class that was chosen, of several in its entry file. */
  readonly teamClass?: string;
  /** The names of its source files that are not in UTF-8. */
  readonly misencoded?: readonly string[];
  /** Why it may not be the team that its notebook made. It is one of the warnings too. */
  readonly doubt?: string;
  /** Which data a lone file names and is not given, and why. It is one of the warnings too. */
  readonly lackingData?: string;
  /** What its author should know, though it loads. */
  readonly warnings: readonly string[];
}
