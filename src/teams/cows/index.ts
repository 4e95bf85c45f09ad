// The Interrupting Cows. The strategy is Gary Yngve and Alison Smith's; docs/cows.md describes it.
import type { Team } from 'gridsoccer';
import { ballTracker } from 'gridsoccer/kit';
import { CHOICES } from './choices.ts';
import { cowPlayers } from './players.ts';

export default {
  name: 'Interrupting Cows',
  description: "Gary Yngve and Alison Smith's four roles, round a ball that they find from bearings.",
  create: (setup) => cowPlayers(setup, CHOICES[setup.rules], ballTracker(setup)),
} satisfies Team;
