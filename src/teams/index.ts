import type { Team } from 'gridsoccer';
import brutes from './brutes.ts';
import champion from './champion/index.ts';
import cows from './cows/index.ts';
import diagonal from './diagonal.ts';
import kickers from './kickers.ts';
import learner from './learner/index.ts';
import random from './random.ts';
import rollers from './rollers.ts';
import escorts from './rungs/escorts.ts';
import masters from './rungs/masters/index.ts';
import planners from './rungs/planners.ts';
import stoppers from './rungs/stoppers.ts';
import strikers from './rungs/strikers.ts';
import veterans from './rungs/veterans.ts';
import spaniels from './spaniels.ts';
import wall from './wall.ts';

const builtIn = {
  random,
  brutes,
  diagonal,
  kickers,
  wall,
  spaniels,
  rollers,
  cows,
  learner,
  stoppers,
  strikers,
  planners,
  escorts,
  veterans,
  masters,
  champion,
};

/** The built-in teams by id, roughly from the weakest to the strongest. */
export const teams: Readonly<Record<keyof typeof builtIn, Team & { readonly description: string }>> =
  Object.freeze(builtIn);
