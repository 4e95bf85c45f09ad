import type { PackedTeam } from './team-code.ts';

/** Stands for a team whose driver the caller gives to the judge. */
export const packCallersTeam = (id: string, name: string): PackedTeam => ({
  id,
  code: { kind: 'program', language: 'python', files: [] },
  name,
  hash: id,
  files: [],
  warnings: [],
});
