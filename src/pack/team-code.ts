// A team as plain data, so that it can be sent to whichever process or machine plays it.
import type { TeamSources } from './sources.ts';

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

export interface ProgramFile {
  /** From the team's root, with forward slashes. */
  readonly name: string;
  readonly base64: string;
  readonly executable: boolean;
}

/** A team that runs as a process of its own, on a copy of its files. */
export interface ProgramCode {
  readonly kind: 'program';
  readonly language: 'python' | 'tcl' | 'any';
  /** The entry file first. */
  readonly files: readonly ProgramFile[];
  /** The name by which a folder of Python may import itself. */
  readonly packageName?: string;
}

export interface WasmBuild {
  /** In base64, and rewritten to import its memory. */
  readonly module: string;
  readonly pages: { readonly initial: number; readonly maximum: number };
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

/** A team that has been read and bundled. */
export interface PackedTeam {
  /** Of the team's own files, so it changes with them and with nothing else. */
  readonly hash: string;
  readonly code: TeamCode;
  /** The name of its file or folder until it is loaded, and then the one that it gives itself. */
  readonly name: string;
  /** The absolute folder that holds its files. A built-in team has none. */
  readonly root?: string;
  /** The absolute paths of its files, the entry file first. */
  readonly files: readonly string[];
}

/** One way to make a team of files. */
export interface Host {
  /** The endings of the files that can be a team by themselves. */
  readonly extensions: readonly string[];
  /** Whether a file with none of the hosts' endings is this host's kind of team. */
  claims?(path: string): boolean;
  /** Given the names in a folder, the entry file if the folder is this host's kind of team. */
  entryAmong(names: readonly string[], folderName: string, folder: string): string | undefined;
  /** Reads the team's files, and only those, through `sources`. Slow work stops at the signal. */
  pack(sources: TeamSources, signal?: AbortSignal): Promise<TeamCode>;
}
