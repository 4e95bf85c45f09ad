// The sparring teams, and which of them tuning and training may see.
import blockers from '../sparring/blockers.ts';
import bunker from '../sparring/bunker.ts';
import dribblers from '../sparring/dribblers.ts';
import keepers from '../sparring/keepers.ts';
import ladder from '../sparring/ladder.ts';
import markers from '../sparring/markers.ts';
import passers from '../sparring/passers.ts';
import swarm from '../sparring/swarm.ts';
import wingers from '../sparring/wingers.ts';
import zones from '../sparring/zones.ts';

export const PRACTICE = { markers, passers, ladder, swarm, bunker };

/** Only the report plays these. They stay a fair test for as long as no choice is made by their results. */
export const HELD_OUT = { blockers, dribblers, keepers, wingers, zones };
