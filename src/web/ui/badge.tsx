import type { Side } from '../../game/team.ts';

/** A team's shirt, as on the pitch: west is a square and east a circle. */
export function Badge({ side, number }: { side: Side; number?: number }) {
  return (
    <span class={`badge ${side}`} aria-hidden="true">
      {number}
    </span>
  );
}
