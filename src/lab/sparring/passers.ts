// The Strikers' style, with the kit's rougher ball tracker.
import type { Team } from 'gridsoccer';
import { play } from '../../teams/rungs/strikers.ts';
import { drill } from './drill.ts';

export default {
  name: 'Passers',
  description: 'A chaser picks the open lane for a forward who waits upfield, and two backs cover.',
  create: (setup) => drill(setup, play),
} satisfies Team;
