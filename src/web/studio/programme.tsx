import { SIDES } from '../../game/team.ts';
import { builtInTeam, isBuiltIn } from '../../pack/built-in.ts';
import { Badge } from '../ui/badge.tsx';
import type { Studio } from './state.ts';

const COWS_VISION = '#west=rollers&east=cows&rules=classic&seed=4&points=7&tick=0&inspect=1&draw=east';

/** Who the built-in teams on the pitch are, and something to try. */
export function Programme({ studio }: { studio: Studio }) {
  if (studio.replay.value || studio.writing.value) return null;
  const fixture = studio.fixture.value;
  return (
    <footer class="faint programme">
      {SIDES.filter((side) => isBuiltIn(fixture[side])).map((side) => (
        <p key={side}>
          <Badge side={side} /> <b>{builtInTeam(fixture[side]).name}.</b>{' '}
          {builtInTeam(fixture[side]).description}
        </p>
      ))}
      <p>
        <a href={COWS_VISION}>See how the Cows find the ball.</a> Step with the arrow keys, and each wedge
        narrows their heat map.
      </p>
    </footer>
  );
}
