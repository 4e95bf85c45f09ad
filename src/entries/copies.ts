// Entries that may not be their authors' own work. This is for the instructor, and is never published.
import { readFileSync } from 'node:fs';
import { groupBy } from '../common/group.ts';
import { digestOf } from '../common/names.ts';
import { endingOf } from '../pack/folders.ts';
import { isSourceText } from '../pack/languages.ts';
import { importsBuiltInTeams } from '../pack/script/bundle.ts';
import type { PackedTeam } from '../pack/team-code.ts';

/** A folder of Python or Tcl brings along its report, which is no part of the team. */
const DOCUMENTS = ['.md', '.pdf', '.doc', '.docx', '.odt', '.rtf'];

export interface Copies {
  /** The ids of entries that import the built-in teams. */
  readonly builtIn: readonly string[];
  /** Groups of ids whose files are the same. */
  readonly identical: readonly (readonly string[])[];
  /** Groups of ids that play alike, and not as a simple team does. `copied-play.ts` finds these and the next. */
  readonly alike: readonly (readonly string[])[];
  /** The ids of entries that play like a strong built-in team, and are not held for it. */
  readonly accepted: readonly string[];
}

function contentOf(path: string): string {
  const bytes = readFileSync(path);
  if (!isSourceText(path)) return bytes.toString('latin1');
  return new TextDecoder().decode(bytes).replaceAll('\r\n', '\n').trimEnd();
}

/** The same for two teams whose files differ only in their names, line ends and byte-order marks. */
function fingerprintOf({ files }: PackedTeam): string {
  return files
    .filter((path) => !DOCUMENTS.includes(endingOf(path)))
    .map((path) => digestOf(contentOf(path)).toString('hex'))
    .sort()
    .join();
}

export function findCopies(entries: readonly { id: string; team: PackedTeam }[]): Copies {
  const own = entries.filter(({ team }) => team.code.kind !== 'built-in');
  const groups = groupBy(own, ({ team }) => fingerprintOf(team));
  return {
    builtIn: entries.filter(({ team }) => importsBuiltInTeams(team.code)).map(({ id }) => id),
    identical: groups.filter(({ length }) => length > 1).map((group) => group.map(({ id }) => id)),
    alike: [],
    accepted: [],
  };
}
