// From teams on this machine to jobs that any machine can play.

import type { GameSettings } from '../game/game-settings.ts';
import type { Keep } from '../game/match.ts';
import type { Measure } from '../game/measures/counts.ts';
import type { ValuesByTeam } from '../game/params.ts';
import type { Position } from '../game/position.ts';
import type { Side } from '../game/team.ts';
import type { CodeById, Job } from '../judge/job.ts';
import { ENGINE_VERSION } from '../judge/judge.ts';
import type { TeamLimits } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';

/** A game that is wanted. */
export interface PlannedGame {
  readonly west: PackedTeam;
  readonly east: PackedTeam;
  readonly settings: GameSettings;
  readonly position?: Position;
  /** For this game only, in place of the values that are set in the teams. */
  readonly params?: ValuesByTeam<Side>;
  readonly measure?: Measure;
}

export function jobFor(
  { west, east, settings, position, params, measure }: PlannedGame,
  limits: Readonly<Record<Side, TeamLimits>>,
  keep: Keep,
): Job {
  const { rules, kickerFollows, seed, points, scenario } = settings;
  return {
    engine: ENGINE_VERSION,
    west: { id: west.id, name: west.name, limits: limits.west },
    east: { id: east.id, name: east.name, limits: limits.east },
    rules,
    kickerFollows,
    seed,
    points,
    scenario,
    position,
    params: { west: params?.west ?? west.values, east: params?.east ?? east.values },
    keep,
    measure,
  };
}

export function codeIn(games: readonly PlannedGame[]): CodeById {
  const code = new Map<string, PackedTeam['code']>();
  for (const { west, east } of games) code.set(west.id, west.code).set(east.id, east.code);
  return code;
}
