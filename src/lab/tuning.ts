// What the lab's tuners share: they are users of `tune`, with teams and scores of their own.
import { realpathSync } from 'node:fs';
import { tuningReport } from '../cli/tuning-report.ts';
import { packagePath } from '../common/paths.ts';
import { packTeam } from '../pack/pack.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { loadPacked } from '../run/load.ts';
import { type RunTuningOptions, runTuning, type Tuning } from '../tune/run.ts';

/** A path in dist/lab without its ending. Such a team may import from all of dist. */
export async function loadLabTeam(name: string): Promise<PackedTeam> {
  const path = packagePath(`dist/lab/${name}.js`);
  return loadPacked(await packTeam(path, { root: realpathSync(packagePath('dist')) }), {});
}

/** It is seeded, so it always finds the same. TUNE_GAMES makes a run shorter or longer. */
export async function tuneInLab(
  team: PackedTeam,
  opponents: readonly PackedTeam[],
  options: RunTuningOptions & { readonly games: number },
): Promise<Tuning> {
  let tenths = 0;
  const report = await runTuning(team, opponents, {
    ...options,
    games: Number(process.env.TUNE_GAMES ?? options.games),
    seed: 0,
    onProgress(played, games) {
      if (played * 10 < (tenths + 1) * games) return;
      tenths = Math.floor((played * 10) / games);
      console.error(`${options.rules}: game ${played} of ${games}`);
    },
  });
  const participants = [team, ...opponents].map(({ name }) => ({ id: name, typed: name }));
  console.error(`${tuningReport({ ...report, team, participants }, {})}\n`);
  return report.tuning;
}
