import { inFrameOf } from '../../game/field.ts';
import type { Field, Side } from '../../game/team.ts';
import { Label } from './shapes.tsx';

const STRIPES = 11;
const RULER_STEP = 10;

const range = (length: number) => Array.from({ length }, (_, index) => index);

export function Grass({ field: { width, height } }: { field: Field }) {
  const inner = { width: width - 2, height: height - 2 };
  const centre = { x: (width - 1) / 2, y: (height - 1) / 2 };
  const edge = (stripe: number) => Math.round((stripe * inner.width) / STRIPES);
  const stripes = range(STRIPES)
    .filter((stripe) => stripe % 2 === 0)
    .map((stripe) => `M${edge(stripe) + 0.5} 0.5v${inner.height}H${edge(stripe + 1) + 0.5}V0.5z`);
  const grid = [
    ...range(width + 1).map((x) => `M${x - 0.5} -0.5v${height}`),
    ...range(height + 1).map((y) => `M-0.5 ${y - 0.5}h${width}`),
  ];
  return (
    <g>
      <rect class="sideline" x={-0.5} y={-0.5} width={width} height={height} />
      <rect class="grass" x={0.5} y={0.5} {...inner} />
      <path class="stripes" d={stripes.join('')} />
      <rect class="goal west" x={-0.5} y={0.5} width={1} height={inner.height} />
      <rect class="goal east" x={width - 1.5} y={0.5} width={1} height={inner.height} />
      <path class="grid" d={grid.join('')} />
      <g class="chalk">
        <rect x={0.5} y={0.5} {...inner} />
        <path d={`M${centre.x} 0.5v${inner.height}`} />
        <circle cx={centre.x} cy={centre.y} r={height / 6} />
      </g>
    </g>
  );
}

/** Coordinates along the edges, as one side counts them. */
export function Rulers({ field, frame }: { field: Field; frame: Side }) {
  const marks = (size: number) => range(size).filter((value) => value % RULER_STEP === 0);
  return (
    <g class={`rulers ${frame === 'west' ? 'west' : ''}`}>
      {marks(field.width).map((x) => (
        <Label key={x} kind="ruler" at={inFrameOf(frame, field, { x, y: -1.3 })}>
          {x}
        </Label>
      ))}
      {marks(field.height).map((y) => (
        <Label key={`y${y}`} kind="ruler" at={inFrameOf(frame, field, { x: -1.5, y })}>
          {y}
        </Label>
      ))}
    </g>
  );
}
