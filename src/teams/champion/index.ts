// The team to beat. Start reading at players.ts.
import type { Team } from 'gridsoccer';
import { createPlayers } from './players.ts';

export default {
  name: 'Champion',
  description: 'Networks that learned by self-play. Near the ball they check moves by playing them out.',
  create: createPlayers,
} satisfies Team;
