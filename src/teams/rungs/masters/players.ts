// A turn, from start to finish: look, plan, let the network choose a move, and make it.
import type { Players, Setup } from 'gridsoccer';
import { createBeliefs, KICK, PUSH, STAY } from '../../champion/frozen/beliefs.ts';
import { createCoach } from '../../champion/frozen/coach.ts';
import { cellAt, ROUND, STEP, steps, xOf, yOf } from '../../champion/frozen/grid.ts';
import { createLookahead } from '../../champion/frozen/lookahead.ts';
import type { Senses } from '../../champion/frozen/senses.ts';
import { TUNED } from '../../champion/frozen/tuned.ts';
import { createFeatures } from './features.ts';
import type { Policy } from './policy.ts';

/** Within so many squares of where the ball will stop, a player thinks about every step. */
const NEAR_PLAY = 3;

export function createPlayers(setup: Setup, policy: Policy): Players {
  const tactics = TUNED[setup.rules];
  const beliefs = createBeliefs(setup, tactics);
  const { ground, squad, rivals, tracker } = beliefs;
  const ball = tracker.likeliest;
  // A narrower search, made half as often, leaves time for the network.
  const planner = createLookahead(ground, tactics, squad, rivals.spots, false);
  const coach = createCoach(beliefs, tactics, setup.draw, planner, 2);
  const { intentions } = coach;
  const features = createFeatures(ground, squad, rivals.spots);
  /** What each player last chose, when, and where the ball was then going to stop. */
  const lastMoves = squad.map(() => ({ move: STAY, tick: 0, destination: 0 }));

  const isBlocked = (senses: Senses): boolean => beliefs.isBallBlocked(senses, 0.9);

  function allowedMoves(senses: Senses): number {
    let allowed = 1 << STAY;
    for (let direction = 0; direction < 8; direction++)
      if (senses.around[direction] === 'empty') allowed |= 1 << direction;
    if (senses.ballDistance !== 1) return allowed;
    // A push that is blocked does no more than a kick that is.
    return allowed | (1 << KICK) | (isBlocked(senses) ? 0 : 1 << PUSH);
  }

  function choose(senses: Senses): number {
    const turn = {
      senses,
      ball,
      certainty: tracker.certainty(),
      stillFor: senses.tick - intentions.stillSince,
      dribbled: tracker.dribbled(),
      plan: intentions.plan,
      planAge: senses.tick - intentions.plannedAt,
      target: intentions.targets[senses.me],
      suggested: coach.suggest(senses),
      allowed: allowedMoves(senses),
    };
    return features.unmirror(policy(features.describe(turn)));
  }

  /** Asking the network is dear, so a player who is well away from the play makes each move twice. */
  function nextMove(senses: Senses): number {
    const { me, x, y, tick, around } = senses;
    const { plan, destination } = intentions;
    const last = lastMoves[me];
    const isAway =
      plan?.player !== me &&
      senses.ballDistance !== 1 &&
      steps(xOf(destination) - x, yOf(destination) - y) > NEAR_PLAY &&
      steps(xOf(destination) - xOf(last.destination), yOf(destination) - yOf(last.destination)) <= 1;
    const isOpen = last.move === STAY || (last.move < STAY && around[last.move] === 'empty');
    if (isAway && isOpen && tick === last.tick + ROUND) return last.move;
    last.move = choose(senses);
    last.tick = tick;
    last.destination = destination;
    return last.move;
  }

  return {
    act(view) {
      const senses = beliefs.look(view);
      coach.think(senses);
      const move = nextMove(senses);
      // A push changes too little to plan again before the dribbler's next turn.
      if (move === PUSH) {
        intentions.destination = cellAt(ball.x, ball.y) + STEP[senses.ballDirection];
        intentions.stillSince = senses.tick;
      }
      return beliefs.make(move, senses, move === KICK && isBlocked(senses));
    },
  };
}
