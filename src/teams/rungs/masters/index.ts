// Start reading at players.ts.
import type { Team } from 'gridsoccer';
import { createPlayers } from './players.ts';
import { trainedPolicy } from './policy.ts';

export default {
  name: 'Masters',
  description:
    'The second champion. They plan as the Veterans do, and have learned when to depart from the plan.',
  create: (setup) => createPlayers(setup, trainedPolicy(setup)),
} satisfies Team;
