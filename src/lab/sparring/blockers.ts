// The Stoppers' style, with the kit's rougher ball tracker.
import type { Team } from 'gridsoccer';
import { play } from '../../teams/rungs/stoppers.ts';
import { drill } from './drill.ts';

export default {
  name: 'Blockers',
  description: 'Two stand against the ball to smother every kick, and two sweep up behind them.',
  create: (setup) => drill(setup, play),
} satisfies Team;
