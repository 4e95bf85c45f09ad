// A network that examples/ppo.py trained under `tcl`. docs/learning.md gives the commands.
import type { Team } from 'gridsoccer';
import { type Network, networkPolicy } from 'gridsoccer/kit';
import { NETWORK_JSON } from './network.ts';

/** Parsed on first use, so that other games do not pay for it. */
let network: Network | undefined;

export default {
  name: 'Learner',
  description: 'A neural network that taught itself to play under tcl rules.',
  create(setup) {
    network ??= JSON.parse(NETWORK_JSON) as Network;
    return networkPolicy(setup, network);
  },
} satisfies Team;
