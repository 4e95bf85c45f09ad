// One team against one opponent or several, each on the same seeds.
import type { GameSettings } from '../game/game-settings.ts';
import { type Comparison, runComparison } from '../schedule/compare.ts';
import type { Tally } from '../stats/tally.ts';
import { COMPARE, DEFAULT_COMPARISON_GAMES, DEFAULT_MARGIN, MOST_GAMES_UNTIL_DECIDED } from './operations.ts';
import type { OptionsOf } from './schema.ts';
import { type OperationCaller, type Participant, setUp, type TeamReference } from './setup.ts';

export interface Gauntlet extends GameSettings {
  readonly games: number;
  /** The mean over the opponents that were played. */
  readonly winRate: number;
  /** In the order given. After an interrupt, the opponents that were not reached are left out. */
  readonly results: readonly (Comparison & { readonly opponent: string })[];
}

export interface Matchup {
  readonly opponent: Participant;
  readonly comparison: Comparison;
  /** It holds the games worth seeing again. */
  readonly tally: Tally;
}

/** Compares the first team with each of the others in turn. If it is stopped, it resolves to what is known. */
export async function compareTeams(
  sources: readonly TeamReference[],
  options: OptionsOf<typeof COMPARE>,
  caller: OperationCaller,
) {
  if (sources.length < 2) throw new RangeError('opponents must name at least one team');
  const { settings, participants, newRunner } = await setUp(COMPARE, sources, options, caller);
  const [first, ...opponents] = participants;
  const { untilDecided, games: each = untilDecided ? MOST_GAMES_UNTIL_DECIDED : DEFAULT_COMPARISON_GAMES } =
    options;
  const margin = untilDecided ? (options.margin ?? DEFAULT_MARGIN) : undefined;
  const matchups: Matchup[] = [];
  let games = 0;
  for (const [index, opponent] of opponents.entries()) {
    const onProgress = (played: number) =>
      options.onProgress?.(games + played, games + each * (opponents.length - index));
    const { limits, signal } = options;
    const terms = { ...settings, games: each, margin, limits, signal, onProgress };
    const { comparison, tally } = await runComparison(first.team, opponent.team, terms, newRunner());
    matchups.push({ opponent, comparison, tally });
    games += comparison.games;
    if (comparison.stoppedBy === 'interrupt') break;
  }
  const results = matchups.map(({ opponent, comparison }) => ({ opponent: opponent.id, ...comparison }));
  const rates = results.filter((result) => result.games > 0).map(({ winRate }) => winRate);
  const winRate = rates.length === 0 ? 0.5 : rates.reduce((sum, rate) => sum + rate) / rates.length;
  const gauntlet: Gauntlet = { ...settings, games, winRate, results };
  return { first, matchups, gauntlet };
}
