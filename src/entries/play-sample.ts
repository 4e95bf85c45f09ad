// A sample of how a team plays: its moves in a few short games from fixed positions.
import { ACTIONS } from '../game/directions.ts';
import { FIELDS } from '../game/field.ts';
import type { GameSettings } from '../game/game-settings.ts';
import type { Settings } from '../game/options.ts';
import { playGame } from '../game/play.ts';
import type { Area } from '../game/scenario.ts';
import { type Team, TICKS_PER_ROUND } from '../game/team.ts';
import type { Runner } from '../judge/job.ts';
import type { Limits } from '../judge/limits.ts';
import { packBuiltIn } from '../pack/built-in.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { codeIn, jobFor } from '../run/jobs.ts';

const GAMES = 16;
const ROUNDS = 8;
const OPPONENT = packBuiltIn('kickers');
/** How far from the middle of a position the ball and the players may start. */
const REACH = { ball: 1, near: 3, far: 9 };

/** A game of the sample, in which the team is east. */
export interface SampleGame {
  readonly settings: GameSettings;
  readonly actions: Uint8Array;
}

/** The positions are spread along the field. One player of each side starts near the ball. */
function sampleSettings({ rules, kickerFollows, points }: Settings, game: number): GameSettings {
  const { width, height } = FIELDS[rules];
  const middle = {
    x: 15 + Math.round((game * (width - 20)) / GAMES),
    y: 3 + ((game * 7) % (height - 6)),
  };
  const within = (reach: number): Area => ({
    x: [middle.x - reach, Math.min(middle.x + reach, width - 2)],
    y: [Math.max(middle.y - reach, 1), Math.min(middle.y + reach, height - 2)],
  });
  const players = [0, 1, 2, 3].map((player) => within(player === game % 4 ? REACH.near : REACH.far));
  const scenario = {
    ball: within(REACH.ball),
    west: players,
    east: players,
    turn: { side: 'east', player: 1 } as const,
    tickLimit: ROUNDS * TICKS_PER_ROUND,
  };
  return { rules, kickerFollows, points, seed: game, scenario };
}

/** The games up to the first that the team forfeits. Such a fault counts for nothing. */
export async function playSample(
  team: PackedTeam,
  terms: Settings,
  limits: Limits,
  runner: Runner,
): Promise<SampleGame[]> {
  const games = Array.from({ length: GAMES }, (_, game) => ({
    west: OPPONENT,
    east: team,
    settings: sampleSettings(terms, game),
  }));
  const jobs = games.map((game) => jobFor(game, { west: limits, east: limits }, 'actions'));
  const sample: SampleGame[] = [];
  while (sample.length < GAMES)
    for (const { result, actions } of await runner.play(jobs.slice(sample.length), codeIn(games))) {
      if (result.fault) return sample;
      sample.push({ settings: games[sample.length].settings, actions });
    }
  return sample;
}

/**
 * For each player, the moves that a trusted team would make in the sampled team's place. The game goes on as it
 * was recorded, so one different move does not put all the later ones out of step.
 */
export function movesOf({ settings, actions }: SampleGame, team?: Team): string[] {
  const moves = ['', '', '', ''];
  let tick = 0;
  const recorded = () => ACTIONS[actions[tick++]];
  const east: Team = {
    name: 'East',
    create(setup) {
      const players = team?.create(setup);
      return {
        pointStart: () => players?.pointStart?.(),
        act(view) {
          const action = recorded();
          moves[view.player - 1] += ACTIONS.indexOf(players ? players.act(view) : action);
          return action;
        },
      };
    },
  };
  playGame({ ...settings, west: { name: 'West', create: () => ({ act: recorded }) }, east });
  return moves;
}
