import { inFrameOf } from '../../game/field.ts';
import { HOTTEST, type Mark } from '../../game/notebook.ts';
import type { Field, Side, Square } from '../../game/team.ts';
import { MOST_MARKS } from '../watch/notes.ts';
import { Label, Line, squaresPath } from './shapes.tsx';

/** A heat map is one path for each shade, however many squares it has. */
const SHADES = 16;

type Placer = (square: Square) => Square;

function Heat({ cells, place }: { cells: readonly number[]; place: Placer }) {
  const shades = Array.from({ length: SHADES }, (): Square[] => []);
  for (let index = 0; index < cells.length; index += 3) {
    const shade = Math.ceil((cells[index + 2] / HOTTEST) * SHADES) - 1;
    shades[shade].push(place({ x: cells[index], y: cells[index + 1] }));
  }
  return shades.map(
    (squares, shade) =>
      squares.length > 0 && (
        <path
          key={shade}
          class="heat"
          style={{ '--heat': (shade + 1) / SHADES }}
          d={squaresPath(squares, 0.04)}
        />
      ),
  );
}

function Drawing({ mark, place }: { mark: Mark; place: Placer }) {
  switch (mark.kind) {
    case 'heat':
      return <Heat cells={mark.cells} place={place} />;
    case 'square':
      return <path class="outline" d={squaresPath([place(mark.at)])} />;
    case 'line':
      return <Line from={place(mark.from)} to={place(mark.to)} kind="stroke" />;
    case 'label':
      return (
        <Label at={place(mark.at)} kind="caption above">
          {mark.text}
        </Label>
      );
  }
}

/** What one team drew, taken from its own frame to the real field. */
export function Drawings({ marks, side, field }: { marks: readonly Mark[]; side: Side; field: Field }) {
  const place: Placer = (square) => inFrameOf(side, field, square);
  return (
    <g class={`drawings ${side}`}>
      {marks.slice(0, MOST_MARKS).map((mark, index) => (
        <g key={index} data-mark={mark.kind} style={mark.color && { '--tint': `var(--ink-${mark.color})` }}>
          <Drawing mark={mark} place={place} />
        </g>
      ))}
    </g>
  );
}
