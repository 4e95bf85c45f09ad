// The analysis of a team's losses on the ladder.
import { LRUCache } from 'lru-cache';
import { analyzeRecordings } from '../analysis/recorded.ts';
import { withoutSeed } from '../game/playback.ts';
import { SIDES, type Side } from '../game/team.ts';
import type { LeagueParts } from './league-parts.ts';
import type { LossAnalysis } from './routes.ts';
import type { StoredGame } from './store/games.ts';

const LOSSES = { analyzed: 20, searched: 200 };
const ANALYSES_KEPT = 100;

interface Loss {
  readonly game: StoredGame;
  readonly side: Side;
}

function latestLosses({ store }: LeagueParts, team: number): Loss[] {
  const version = store.team(team).active?.version;
  return store.games
    .ofTeam(team, LOSSES.searched, { onlyLost: true })
    .flatMap((game) => SIDES.flatMap((side) => (game.rated && game[side] === version ? { game, side } : [])))
    .slice(0, LOSSES.analyzed);
}

async function analyzeLosses({ recordings }: LeagueParts, losses: readonly Loss[]): Promise<LossAnalysis> {
  const recorded = [];
  for (const { game, side } of losses) {
    const recording = await recordings.of(game, 'actions', 'member');
    if (recording) recorded.push({ id: game.id, side, recording: withoutSeed(recording) });
  }
  const report = recorded.length > 0 ? analyzeRecordings(recorded) : null;
  const ids = recorded.map(({ id }) => id);
  return { report, games: report?.findings.map(({ game }) => ids[game]) ?? [] };
}

/** The same losses are analyzed only once, however often it is asked. */
export function lossAnalyzer(league: LeagueParts): (team: number) => Promise<LossAnalysis> {
  const analyses = new LRUCache<string, LossAnalysis, Loss[]>({
    max: ANALYSES_KEPT,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => analyzeLosses(league, context),
  });
  return (team) => {
    const losses = latestLosses(league, team);
    return analyses.forceFetch(`${team}: ${losses.map(({ game }) => game.id)}`, { context: losses });
  };
}
