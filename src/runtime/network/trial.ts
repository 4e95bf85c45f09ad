// Short games of an exported team, with all that it saw and chose, for `export_team` to hold against the model.
import { ACTIONS, type Action } from '../../game/directions.ts';
import { playGame } from '../../game/play.ts';
import type { Scenario } from '../../game/scenario.ts';
import type { Players, Rules, Setup, Team } from '../../game/team.ts';
import { type NetworkObserver, watchedPolicy } from '../../kit/network.ts';
import type { Network } from '../../kit/network-format.ts';
import { createObserver, INPUTS } from '../../teams/champion/observer.ts';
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

/** The same as in the team.js that python/gridsoccer/learn/_team_files.py writes for the champion's observation. */
const championsObserver = (setup: Setup): NetworkObserver => ({ ...createObserver(setup), size: INPUTS });

function trialPlayers(
  setup: Setup,
  network: Network,
  guide: Team | undefined,
  keep: (row: number[]) => void,
): Players {
  const guides = guide?.create(setup);
  const own = (network.observation as string) === 'champion' ? championsObserver(setup) : undefined;
  let point = 0;
  let player = 0;
  let guided: Action | undefined;
  const observer = own && {
    ...own,
    note: (action: number) => own.note(guided ? ACTIONS.indexOf(guided) : action),
  };
  const players = watchedPolicy(setup, network, observer, (action, logits, observation) =>
    keep([point, player, action, ...logits, ...observation]),
  );
  return {
    pointStart() {
      point++;
      guides?.pointStart?.();
    },
    act(view) {
      player = view.player;
      guided = guides?.act(view);
      const action = players.act(view);
      // With logits that are NaN there is no action, which the row shows.
      return guided ?? action ?? 'STAY';
    },
  };
}

/** A row for each turn: the game, the point, the player, the action, the logits after the mask, the observation. */
export function playTrial(network: Network): Float64Array[] {
  const rows: Float64Array[] = [];
  for (const [seed, { rules, scenario, guide }] of GAMES.entries()) {
    const keep = (row: number[]) => rows.push(Float64Array.of(seed, ...row));
    const west = { name: 'Trial', create: (setup: Setup) => trialPlayers(setup, network, guide, keep) };
    const { fault } = playGame({ west, east: kickers, rules, scenario, seed });
    if (fault) throw new RangeError(`the exported team cannot play: ${fault.message}`);
  }
  return rows;
}
