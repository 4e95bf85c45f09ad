// One unit is one square, and a square's centre has whole coordinates.
import type { ComponentChildren } from 'preact';
import type { Square } from '../../game/team.ts';

/** A path that covers these squares, each drawn in from its edges by `inset`. */
export function squaresPath(squares: readonly Square[], inset = 0): string {
  const size = 1 - 2 * inset;
  return squares.map(({ x, y }) => `M${x - size / 2} ${y - size / 2}h${size}v${size}h${-size}z`).join('');
}

export const gap = (one: Square, other: Square): number => Math.hypot(one.x - other.x, one.y - other.y);

export const translate = ({ x, y }: Square): string => `translate(${x}px, ${y}px)`;

/** It stays upright when the pitch is turned. Browsers space tiny type badly, so it is set large and scaled down. */
export function Label({ at, kind, children }: { at: Square; kind: string; children: ComponentChildren }) {
  return (
    <g transform={`translate(${at.x} ${at.y})`}>
      <g class="upright">
        <text class={kind} transform="scale(0.05)">
          {children}
        </text>
      </g>
    </g>
  );
}

export function Line({ from, to, kind }: { from: Square; to: Square; kind: string }) {
  return <line class={kind} x1={from.x} y1={from.y} x2={to.x} y2={to.y} />;
}
