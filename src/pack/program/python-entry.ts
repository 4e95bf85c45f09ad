// The entry file of a team in Python, where it does not run as it was written.
import type { WorkFile } from '../../process/work-folder.ts';
import { endingOf, peek } from '../folders.ts';
import { cellsIn, isNotebook, mayBeExport } from '../notebook/cells.ts';
import type { NotebookModule } from '../notebook/module.ts';
import { moduleNameOf } from '../notebook/places.ts';
import type { TeamSources } from '../sources.ts';
import type { PackedTeam } from '../team-code.ts';
import { textOf } from './files.ts';

interface EntryModule extends Partial<NotebookModule> {
  readonly name: string;
  readonly text: string;
}

export function definesClass(sources: TeamSources, name: string): boolean {
  const { entry } = sources;
  const text = sources.readText(entry);
  const code = isNotebook(entry) ? cellsIn(text, entry).join('\n') : endingOf(entry) === '.py' ? text : '';
  return [...code.matchAll(/^class[ \t]+([\p{L}\p{N}_]+)/gmu)].some(([, defined]) => defined === name);
}

async function fromNotebook(text: string, name: string): Promise<EntryModule | undefined> {
  if (!isNotebook(name) && !mayBeExport(text)) return undefined;
  const { moduleOfExport, moduleOfNotebook } = await import('../notebook/module.ts');
  if (isNotebook(name)) return { name: moduleNameOf(name), ...moduleOfNotebook(cellsIn(text, name), name) };
  const exported = moduleOfExport(text, name);
  return exported && { name, ...exported };
}

/** Undefined for an ordinary file. Throws a `LoadError`. */
export async function entryModuleOf(sources: TeamSources): Promise<EntryModule | undefined> {
  const [name, text] = [sources.nameOf(sources.entry), sources.readText(sources.entry)];
  const module = await fromNotebook(text, name);
  if (!sources.teamClass) return module;
  // runners/python/_gridsoccer/loading.py looks for this name.
  return { name, ...module, text: `${module?.text ?? text}\n_chosen_team = ${sources.teamClass}\n` };
}

/** The first of `files` is the entry as it was written. */
export function withEntryModule(
  files: readonly WorkFile[],
  { name, text, written }: EntryModule,
): WorkFile[] {
  const others = files.slice(1).filter((file) => file.name !== name);
  const added = [...(written ?? [])].filter(
    ([own]) => own !== name && !others.some((file) => file.name === own),
  );
  const made = [[name, text], ...added].map(([name, text]) => ({
    name,
    base64: Buffer.from(text).toString('base64'),
    executable: false,
  }));
  return [...made, ...others];
}

export function isFromNotebook({ code, files: [entry] }: PackedTeam): boolean {
  if (code.kind !== 'program' || code.language !== 'python') return false;
  return isNotebook(entry) || (mayBeExport(peek(entry)) && !textOf(code.files[0]).startsWith(peek(entry)));
}
