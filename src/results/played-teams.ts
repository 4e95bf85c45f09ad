// How each team of a tournament's standings was played, so that a playoff can play the same.
import { join } from 'node:path';
import * as z from 'zod/mini';
import type { Entry } from '../entries/admission.ts';
import { makePrivateFolder, PRIVATE } from '../entries/aliases.ts';
import { readStored, writeStored } from '../files/stored.ts';
import { valuesSchema } from '../formats/shapes.ts';

const team = z.object({
  /** The public one. */
  id: z.string(),
  /** What to give `play` in the results folder. */
  copy: z.string(),
  values: z.optional(valuesSchema),
});
const PLAYED_TEAMS = {
  format: 'gridsoccer-played-teams',
  version: 1,
  schema: z.object({ teams: z.array(team) }),
  ifDeleted: 'have the tournament write it anew',
};

export type PlayedTeam = z.infer<typeof team>;

/** Undefined in a folder of 0.1. */
export const readPlayedTeams = (out: string): PlayedTeam[] | undefined =>
  readStored(join(out, PRIVATE.playedTeams), PLAYED_TEAMS)?.teams;

export function writePlayedTeams(out: string, entries: readonly Entry[]): void {
  const teams = entries.map(({ id, copy, team: { values } }) => ({ id, copy, values }));
  makePrivateFolder(out);
  writeStored(join(out, PRIVATE.playedTeams), PLAYED_TEAMS, { teams });
}
