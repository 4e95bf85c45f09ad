import type { Team } from 'gridsoccer';
import { coachedPlayers } from '../champion/frozen/players.ts';
import { TUNED } from '../champion/frozen/tuned.ts';

export default {
  name: 'Veterans',
  description: 'The first champion. They time every race to the ball, and plan two touches ahead.',
  create: (setup) => coachedPlayers(setup, TUNED[setup.rules]),
} satisfies Team;
