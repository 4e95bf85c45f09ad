// Short games of an exported team, with all that it saw and chose, for `export_team` to hold against the model.
import { ACTIONS } from '../../game/directions.ts';
import { playGame } from '../../game/play.ts';
import type { Scenario } from '../../game/scenario.ts';
import type { Rules, Team } from '../../game/team.ts';
import { watchedPolicy } from '../../kit/network.ts';
import type { Network } from '../../kit/network-format.ts';
import kickers from '../../teams/kickers.ts';
import rollers from '../../teams/rollers.ts';

interface TrialGame {
  readonly rules: Rules;
  readonly scenario: Scenario;
  /** Its moves are played in place of the network's, since a weak network may never come near the ball. */
  readonly guide?: Team;
}

/** Points are short from here, so a game has several kick-offs. */
const NEAR_GOAL: Scenario = {
  ball: { x: [66, 72], y: [6, 16] },
  west: Array(4).fill({ x: [58, 68], y: [2, 20] }),
};

const GAMES: readonly TrialGame[] = [
  { rules: 'tcl', scenario: { tickLimit: 400 } },
  { rules: 'tcl', scenario: { ...NEAR_GOAL, tickLimit: 500 }, guide: rollers },
  { rules: 'classic', scenario: { ...NEAR_GOAL, tickLimit: 200 } },
  { rules: 'classic', scenario: { tickLimit: 500 }, guide: rollers },
];

/** A row for each turn: the game, the point, the player, the action, the logits after the mask, the observation. */
export function playTrial(network: Network): Float64Array[] {
  const rows: Float64Array[] = [];
  for (const [game, { rules, scenario, guide }] of GAMES.entries()) {
    const create: Team['create'] = (setup) => {
      let numbers: number[] = [];
      let point = 0;
      const guides = guide?.create(setup);
      const players = watchedPolicy(setup, network, (observation, logits) => {
        numbers = [...logits, ...observation];
      });
      return {
        pointStart() {
          point++;
          guides?.pointStart?.();
        },
        act(view) {
          const action = players.act(view);
          rows.push(Float64Array.of(game, point, view.player, ACTIONS.indexOf(action), ...numbers));
          return guides?.act(view) ?? action ?? 'STAY';
        },
      };
    };
    const { fault } = playGame({
      west: { name: 'Trial', create },
      east: kickers,
      rules,
      scenario,
      seed: game,
    });
    if (fault) throw new RangeError(`the exported team cannot play: ${fault.message}`);
  }
  return rows;
}
