import type { TeamSources } from './sources.ts';
import type { TeamCode } from './team-code.ts';

/** What `entry.ts` needs to know to find a team in a language, and how to pack one. */
export interface Language {
  /** The endings of the files that can be a team by themselves. */
  readonly extensions: readonly string[];
  /** Whether a file with none of the languages' endings is in this one. */
  claims?(path: string): boolean;
  /** The names, without their endings, that make a file a folder's entry. The first is preferred. */
  readonly entryNames: readonly string[];
  /** Whether the only file that defines a team counts as much as the only file would. */
  readonly goesByContent?: boolean;
  /** Whether a team brings its whole folder, wherever in it the entry file is. */
  readonly bringsWholeFolder?: boolean;
  /** Whether the file's own text defines a team. None of it is run. */
  definesTeam(path: string): boolean;
  /** Whether it may get one from the files round it. */
  mayImportTeam(path: string): boolean;
  /** What the author of a team that has been packed should know. */
  warningsFor?(sources: TeamSources): string[];
  /** Reads the team's files, and only those, through `sources`. Slow work stops at the signal. */
  pack(sources: TeamSources, signal?: AbortSignal): Promise<TeamCode>;
}
