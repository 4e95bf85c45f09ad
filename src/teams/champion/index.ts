// The team to beat. Start reading at frozen/players.ts.
import type { Team } from 'gridsoccer';
import { coachedPlayers } from './frozen/players.ts';
import { TUNED } from './frozen/tuned.ts';

export default {
  name: 'Champion',
  description: 'Tracks the ball and its rivals, times every race, and plans its passes ahead.',
  create: (setup) => coachedPlayers(setup, TUNED[setup.rules]),
} satisfies Team;
