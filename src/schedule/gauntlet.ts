// One team against several, on the seeds that a grading would use.
import { type GameSettings, settleGame } from '../game/game-settings.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import type { Tally } from '../stats/tally.ts';
import { type CompareOptions, type Comparison, runComparison } from './compare.ts';

export interface Gauntlet extends GameSettings {
  readonly games: number;
  /** The mean over the opponents that were played. */
  readonly winRate: number;
  /** In the order given. After an interrupt, the opponents that were not reached are left out. */
  readonly results: readonly (Comparison & { readonly opponent: string })[];
}

/** Also returns each opponent's tally, which holds the games worth seeing again. */
export async function runGauntlet(
  team: PackedTeam,
  opponents: readonly { readonly id: string; readonly team: PackedTeam }[],
  options: CompareOptions,
): Promise<{ gauntlet: Gauntlet; tallies: Tally[] }> {
  const settings = settleGame(options);
  const results: Gauntlet['results'][number][] = [];
  const tallies: Tally[] = [];
  let games = 0;
  for (const [index, opponent] of opponents.entries()) {
    const onProgress = (played: number, each: number) =>
      options.onProgress?.(games + played, games + each * (opponents.length - index));
    const { comparison, tally } = await runComparison(team, opponent.team, {
      ...options,
      seed: settings.seed,
      onProgress,
    });
    results.push({ opponent: opponent.id, ...comparison });
    tallies.push(tally);
    games += comparison.games;
    if (comparison.stoppedBy === 'interrupt') break;
  }
  const played = results.filter((result) => result.games > 0);
  const winRate =
    played.length === 0 ? 0.5 : played.reduce((sum, each) => sum + each.winRate, 0) / played.length;
  return { gauntlet: { ...settings, games, winRate, results }, tallies };
}
