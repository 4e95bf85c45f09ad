// Players who always do as the coach suggests.
import type { Players, Setup } from 'gridsoccer';
import { type Beliefs, createBeliefs } from './beliefs.ts';
import { createCoach, type Planner } from './coach.ts';
import { createLookahead } from './lookahead.ts';
import type { Tactics } from './tactics.ts';

export function coachedPlayers(
  setup: Setup,
  tactics: Tactics,
  createPlanner = ({ ground, squad, rivals }: Beliefs): Planner =>
    createLookahead(ground, tactics, squad, rivals.spots),
): Players {
  const beliefs = createBeliefs(setup, tactics);
  const coach = createCoach(beliefs, tactics, setup.draw, createPlanner(beliefs), 1);
  return {
    act(view) {
      const senses = beliefs.look(view);
      coach.think(senses);
      return beliefs.make(coach.suggest(senses), senses);
    },
  };
}
