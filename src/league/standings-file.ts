// The ladder as of its last change, for commands that take a league's folder.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { LEAGUE_FILES, termsSchema } from '../entries/downloads/league.ts';
import { readStored, writeStored } from '../files/stored.ts';
import type { LeagueParts } from './league-parts.ts';

const row = z.object({
  rank: z.number(),
  alias: z.string(),
  /** The public one. */
  name: z.string(),
  rating: z.number(),
  interval: z.readonly(z.tuple([z.number(), z.number()])),
  games: z.number(),
});
const STANDINGS = {
  format: 'gridsoccer-league-standings',
  version: 1,
  schema: z.object({ terms: termsSchema, standings: z.readonly(z.array(row)) }),
  ifDeleted: 'have the league write it again when it starts',
};

/** Best first, and without the built-in teams. Undefined if the folder is no league's. */
export const readLeagueStandings = (folder: string) =>
  readStored(join(folder, LEAGUE_FILES.standings), STANDINGS);

export function writeLeagueStandings(
  { store, views }: Pick<LeagueParts, 'store' | 'views'>,
  folder = store.folder,
): void {
  const fields = STANDINGS.schema.parse({ terms: store.settings.terms, standings: views.table().standings });
  writeStored(join(folder, LEAGUE_FILES.standings), STANDINGS, fields);
}
