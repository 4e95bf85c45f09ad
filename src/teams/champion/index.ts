// The team to beat. Start reading at players.ts.
import type { Team } from 'gridsoccer';
import { createPlayers } from './players.ts';
import { trainedPolicy } from './policy.ts';

export default {
  name: 'Champion',
  description:
    'Tracks the ball and its rivals, plans its passes, and has learned when to depart from the plan.',
  create: (setup) => createPlayers(setup, trainedPolicy(setup)),
} satisfies Team;
