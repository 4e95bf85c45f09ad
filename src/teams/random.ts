// A sample team of Tucker Balch's ASCII Soccer.
import type { Team } from 'gridsoccer';
import { randomDirection } from 'gridsoccer/kit';

export default {
  name: 'Random',
  description: 'Wander at random.',
  create: ({ random }) => ({ act: () => randomDirection(random) }),
} satisfies Team;
