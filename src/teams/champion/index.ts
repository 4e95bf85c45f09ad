// The team to beat. Start reading at coach.ts.
import type { Team } from 'gridsoccer';
import { coach } from './coach.ts';
import { TUNED } from './tuned.ts';

export default {
  name: 'Champion',
  description: 'Tracks the ball and its rivals, times every race, and plans its passes ahead.',
  create: (setup) => coach(setup, TUNED[setup.rules]),
} satisfies Team;
