// The trained networks. From the features' inputs one scores each action, and says what the position is worth.
import type { Occupant, Rules } from 'gridsoccer';
import { INPUTS, inputs, mirrored } from './features.ts';
import { createNetwork, parseWeights, VALUE_SCALE, WEIGHT_SCALE } from './frozen/network.ts';
import { KICK } from './tracking/tracker.ts';
import classic from './weights-classic.ts';
import tcl from './weights-tcl.ts';

/** The outputs are one for each action, the value, and a few unused to fill the block. */
const LAYER_SIZES = [INPUTS, 128, 128, 128, 16];
const OUTPUT_UNIT = 1 / (VALUE_SCALE * WEIGHT_SCALE);

const WEIGHTS: Record<Rules, readonly string[]> = { tcl, classic };
/** Made on first use, so that a command in which the champion does not play starts no slower. */
const POLICIES: { [rules in Rules]?: readonly Policy[] } = {};

/**
 * Scores each action on the real field, with -Infinity for one that would do nothing. Returns the reward that
 * the team on turn can expect.
 */
export type Policy = (around: readonly Occupant[], isMirrored: boolean, scores: Float64Array) => number;

export function trainedPolicies(rules: Rules): readonly Policy[] {
  POLICIES[rules] ??= WEIGHTS[rules].map(policyOf);
  return POLICIES[rules];
}

function policyOf(weights: string): Policy {
  const network = createNetwork(LAYER_SIZES, parseWeights(weights));
  return (around, isMirrored, scores) => {
    const outputs = network(inputs);
    for (let action = 0; action < scores.length; action++)
      scores[action] = outputs[isMirrored ? mirrored(action) : action] * OUTPUT_UNIT;
    for (let step = 0; step < around.length; step++)
      if (around[step] !== 'empty' && around[step] !== 'ball') scores[step] = -Infinity;
    if (!around.includes('ball')) scores[KICK] = -Infinity;
    return outputs[scores.length] * OUTPUT_UNIT;
  };
}
