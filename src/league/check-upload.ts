// Checks one upload. It goes through the stages of `grade`, as a league of one entry, and then plays trial games.
import { readFileSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { digestOf } from '../common/names.ts';
import { admit } from '../entries/admission.ts';
import { readArguments } from '../entries/arguments.ts';
import { findCandidates } from '../entries/candidates.ts';
import { checkPlay } from '../entries/copied-play.ts';
import { LEAGUE_ENTRIES, LEAGUE_FILES } from '../entries/downloads/league.ts';
import type { Held } from '../entries/held.ts';
import { writeOutput } from '../files/output.ts';
import { storedText } from '../files/stored.ts';
import { packBuiltIn } from '../pack/built-in.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { codeIn, jobFor } from '../run/jobs.ts';
import type { Pool } from '../run/pool.ts';
import { TRIAL_OPPONENTS } from '../schedule/check.ts';
import { pairOf } from '../schedule/pairs.ts';
import type { Terms } from '../schedule/terms.ts';

export type UploadVerdict =
  | { readonly refusal: string }
  | {
      readonly refusal?: undefined;
      readonly name: string;
      readonly hash: string;
      readonly warnings: readonly string[];
    };

export interface UploadToCheck {
  readonly path: string;
  readonly alias: string;
  readonly terms: Terms;
}

/** A hold's reason is worded for the instructor, who has other remedies than a student. */
const CURES: Partial<Record<Held['kind'], string>> = {
  'several-teams': 'Upload just one team.',
  'missing-package': "If that is a package, the league's machine lacks it: ask your instructor.",
  'lacking-data': 'Upload the team together with its data.',
  'unopened-archive': "Upload only the team's own files, as they are or in a .zip.",
  copy: 'Upload a team of your own.',
};
const NO_PROGRAMS =
  "this league's machine cannot run this kind of team. Ask your instructor, or upload one in TypeScript or JavaScript.";

function explainHold({ kind, reason }: Held): string {
  // That of a missing program tells of flags and paths on the server.
  return kind === 'missing-program' ? NO_PROGRAMS : [reason, CURES[kind]].filter(Boolean).join('\n');
}

/** Leaves out the entry file's name, so that renaming it makes no new version. The others are found by theirs. */
function hashOfContents({ files: [entry, ...others] }: PackedTeam): string {
  const digestOfFile = (path: string) => digestOf(readFileSync(path, 'latin1')).toString('hex');
  const named = others.map((path) => `${digestOfFile(path)} ${relative(dirname(entry), path)}`);
  return digestOf([digestOfFile(entry), ...named.sort()].join()).toString('hex');
}

/** The seeds are the league's, so the same code always has the same verdict. A program plays all the games at once. */
async function firstForfeit(
  team: PackedTeam,
  { limits, ...settings }: Terms,
  pool: Pool,
): Promise<string | undefined> {
  const games = TRIAL_OPPONENTS.flatMap((id, pair) => pairOf(team, packBuiltIn(id), settings.seed, pair)).map(
    (game) => ({ ...game, settings: { ...settings, seed: game.seed } }),
  );
  const jobs = games.map((game) => jobFor(game, { west: limits, east: limits }, 'result'));
  for (let played = 0; played < jobs.length; )
    for (const { result } of await pool.play(jobs.slice(played), codeIn(games))) {
      const opponent = TRIAL_OPPONENTS[games[played++].pair];
      if (result.fault)
        return `it forfeited a trial game against ${opponent}, as ${result.fault.side}: ${result.fault.message}`;
    }
  return undefined;
}

async function checkIn(
  scratch: string,
  { path, alias, terms }: UploadToCheck,
  pool: Pool,
): Promise<UploadVerdict> {
  const [league, out] = [join(scratch, 'league'), join(scratch, 'results')];
  const entries = [{ alias, students: [], file: relative(league, path) }];
  writeOutput(join(league, LEAGUE_FILES.entries), storedText(LEAGUE_ENTRIES, { terms, entries }), {
    sync: false,
  });
  await mkdir(out);
  const found = await findCandidates(await readArguments([league], { out }));
  const loaded = await admit(found, { out, limits: terms.limits, trust: false, refuseBuiltIn: true, pool });
  const {
    entries: [entry],
    held,
    rejected,
  } = await checkPlay(loaded, terms, pool, () => false);
  if (!entry) return { refusal: held.length > 0 ? explainHold(held[0]) : rejected[0].message };
  const { team } = entry;
  const refusal = await firstForfeit(team, terms, pool);
  if (refusal) return { refusal };
  return {
    name: team.name,
    hash: hashOfContents(team),
    warnings: [...found.warnings.map((text) => text.replace(`${alias}: `, '')), ...team.warnings],
  };
}

/** Rejects only for this machine's trouble, which is never held against the upload. */
export async function checkUpload(upload: UploadToCheck, pool: Pool): Promise<UploadVerdict> {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'gridsoccer-upload-')));
  return checkIn(scratch, upload, pool).finally(() => rm(scratch, { recursive: true, force: true }));
}
