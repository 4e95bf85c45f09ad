// Choosing a move. The network gives each move a score of its own, and says how much each trait counts in
// this situation: getting behind the ball, covering a lane, doing as the plan suggests, and so on.
import type { Rules, Setup } from 'gridsoccer';
import * as beliefs from '../../champion/frozen/beliefs.ts';
import { createNetwork, parseWeights, VALUE_SCALE, WEIGHT_SCALE } from '../../champion/frozen/network.ts';
import { sample } from '../../champion/frozen/sampling.ts';
import * as shape from './features.ts';
import * as rows from './traits.ts';
import classic from './weights-classic.ts';
import tcl from './weights-tcl.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { INPUTS, TRAITS } = shape;
const { MOVES, STAY } = beliefs;
const { TRAIT_TABLE } = rows;

/** The outputs are one for each move, one for each trait, and a few unused to fill the last block. */
export const LAYER_SIZES = [INPUTS, 48, 32, 32];
const OUTPUT_UNIT = 1 / (VALUE_SCALE * WEIGHT_SCALE);

/** Training draws moves at 1. Play is steadier, but still hard to foresee and never caught in a loop. */
const TEMPERATURE = 0.3;

/** Returns one of the allowed moves. */
export type Policy = (features: shape.Features) => number;
/** Returns a score for each move, which the next call overwrites. One that is not allowed has -Infinity. */
export type Scorer = (features: shape.Features) => Float64Array;

const scores = new Float64Array(MOVES);

/** Eight sums at once, one for each step, take half the time of eight one after another. */
function scoreSteps(outputs: Int32Array, traits: Int16Array): void {
  let a = outputs[0];
  let b = outputs[1];
  let c = outputs[2];
  let d = outputs[3];
  let e = outputs[4];
  let f = outputs[5];
  let g = outputs[6];
  let h = outputs[7];
  for (let trait = 0; trait < TRAITS; trait++) {
    const weight = outputs[MOVES + trait];
    const row = traits[trait];
    a = (a + Math.imul(weight, TRAIT_TABLE[row])) | 0;
    b = (b + Math.imul(weight, TRAIT_TABLE[row + 1])) | 0;
    c = (c + Math.imul(weight, TRAIT_TABLE[row + 2])) | 0;
    d = (d + Math.imul(weight, TRAIT_TABLE[row + 3])) | 0;
    e = (e + Math.imul(weight, TRAIT_TABLE[row + 4])) | 0;
    f = (f + Math.imul(weight, TRAIT_TABLE[row + 5])) | 0;
    g = (g + Math.imul(weight, TRAIT_TABLE[row + 6])) | 0;
    h = (h + Math.imul(weight, TRAIT_TABLE[row + 7])) | 0;
  }
  scores[0] = a;
  scores[1] = b;
  scores[2] = c;
  scores[3] = d;
  scores[4] = e;
  scores[5] = f;
  scores[6] = g;
  scores[7] = h;
}

function scoreOf(move: number, outputs: Int32Array, traits: Int16Array): number {
  let score = outputs[move];
  for (let trait = 0; trait < TRAITS; trait++)
    score = (score + Math.imul(outputs[MOVES + trait], TRAIT_TABLE[traits[trait] + move])) | 0;
  return score;
}

export function createScorer(weights: Int16Array): Scorer {
  const network = createNetwork(LAYER_SIZES, weights);
  return ({ inputs, traits, allowed }) => {
    const outputs = network(inputs);
    scoreSteps(outputs, traits);
    for (let move = 0; move < MOVES; move++) {
      if (((allowed >> move) & 1) === 0) scores[move] = -Infinity;
      else scores[move] = (move < STAY ? scores[move] : scoreOf(move, outputs, traits)) * OUTPUT_UNIT;
    }
    return scores;
  };
}

const WEIGHTS: Record<Rules, string> = { tcl, classic };
/** Made on first use, so that a command in which the champion does not play starts no slower. */
const SCORERS: { [rules in Rules]?: Scorer } = {};

export function trainedPolicy({ rules, random }: Setup): Policy {
  SCORERS[rules] ??= createScorer(parseWeights(WEIGHTS[rules]));
  const scorer = SCORERS[rules];
  return (features) => sample(scorer(features), TEMPERATURE, random());
}
