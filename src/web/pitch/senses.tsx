// The senses of the player on turn. They are laid out in its own frame, and then placed on the real field.
import type { Direction } from '../../game/directions.ts';
import { inFrameOf, terrainAt } from '../../game/field.ts';
import type { Moment } from '../../game/playback.ts';
import { type Field, otherSide, type Sighting, type Square } from '../../game/team.ts';
import { DIRECTIONS, directionTo, dx, dy, step } from '../../kit/compass.ts';
import { gap, Label, Line, squaresPath } from './shapes.tsx';

const HALF_WEDGE = Math.PI / 8;
const BEYOND_THE_FIELD = 200;
const COMPASS_POINTS: readonly Direction[] = ['N', 'E', 'S', 'W'];

/** The point that is `length` away from a square, along a direction turned by `swerve` radians. */
function along(from: Square, direction: Direction, length: number, swerve = 0): Square {
  const angle = Math.atan2(dy(direction), dx(direction)) + swerve;
  return { x: from.x + Math.cos(angle) * length, y: from.y + Math.sin(angle) * length };
}

/** Every square of the field that would be sensed in this direction and at this distance. */
function squaresThatFit(from: Square, { direction, distance }: Sighting, field: Field): Square[] {
  const squares: Square[] = [];
  for (let y = from.y - distance; y <= from.y + distance; y++) {
    const stride = Math.abs(y - from.y) === distance ? 1 : 2 * distance;
    for (let x = from.x - distance; x <= from.x + distance; x += stride) {
      const fits = directionTo(from, { x, y }) === direction && terrainAt(field, x, y) !== 'out';
      if (fits) squares.push({ x, y });
    }
  }
  return squares;
}

interface SensesProps {
  readonly moment: Moment;
  readonly field: Field;
}

const placerFor =
  ({ moment, field }: SensesProps) =>
  (square: Square) =>
    inFrameOf(moment.position.turn.side, field, square);

const pointsOf = (corners: readonly Square[]) => corners.map(({ x, y }) => `${x},${y}`).join(' ');

/** Dims all but the adjacent squares and the wedge that holds the ball. */
export function Fog(props: SensesProps) {
  const { view } = props.moment;
  const place = placerFor(props);
  const edges = [-HALF_WEDGE, HALF_WEDGE].map((swerve) =>
    along(view, view.ballDirection, BEYOND_THE_FIELD, swerve),
  );
  const wedge = pointsOf([view, ...edges].map(place));
  const whole = { x: -0.5, y: -0.5, width: props.field.width, height: props.field.height };
  return (
    <g clip-path="url(#field)">
      <mask id="unsensed" maskUnits="userSpaceOnUse" {...whole}>
        <rect {...whole} fill="#fff" />
        <polygon points={wedge} fill="#555" />
        <path d={squaresPath([place(view)], -1)} fill="#000" />
      </mask>
      <rect class="fog" {...whole} mask="url(#unsensed)" />
      <polygon class="wedge" points={wedge} />
    </g>
  );
}

/** Where a sighting says that something may be. */
function Range({ sighting, kind, ...props }: SensesProps & { sighting: Sighting; kind: string }) {
  const { view } = props.moment;
  const place = placerFor(props);
  const squares = squaresThatFit(view, sighting, props.field);
  // The square straight along the direction may be off the field.
  const straight = step(view, sighting.direction, sighting.distance);
  const [middle] = squares.toSorted((one, other) => gap(one, straight) - gap(other, straight));
  return (
    <g class={`range ${kind}`}>
      <path d={squaresPath(squares.map(place), 0.08)} />
      {sighting.distance > 2 && (
        <>
          <Line from={place(view)} to={place(middle)} kind="sight" />
          <Label at={place(along(middle, sighting.direction, 1.7))} kind="caption">
            {sighting.distance}
          </Label>
        </>
      )}
    </g>
  );
}

export function Senses(props: SensesProps) {
  const { view, position } = props.moment;
  const { ballDirection: direction, ballDistance: distance } = view;
  const place = placerFor(props);
  const opponent = `opponent ${otherSide(position.turn.side)}`;
  return (
    <g class="senses">
      {view.opponents?.map((sighting, rank) => (
        <Range key={rank} {...props} sighting={sighting} kind={opponent} />
      ))}
      {distance && <Range {...props} sighting={{ direction, distance }} kind="to-ball" />}
      <path class="adjacent" d={squaresPath(DIRECTIONS.map((toward) => place(step(view, toward))))} />
      {COMPASS_POINTS.map((point) => (
        <Label key={point} at={place(along(view, point, 2.4))} kind={`compass ${point}`}>
          {point}
        </Label>
      ))}
    </g>
  );
}

/** An arrowhead for the step or the kick that the player answered with. */
export function Answer(props: SensesProps) {
  const { view, action, step: result } = props.moment;
  if (!action || action === 'STAY') return null;
  if (action === 'KICK' && view.around[view.ballDirection] !== 'ball') return null;
  const direction = action === 'KICK' ? view.ballDirection : action;
  const target = step(view, direction, action === 'KICK' ? 2 : 1);
  const corners = [
    along(target, direction, 0.42),
    ...[-2.3, 2.3].map((swerve) => along(target, direction, 0.42, swerve)),
  ];
  const points = pointsOf(corners.map(placerFor(props)));
  return <polygon class={`answer ${result?.blockedBy ? 'failed' : ''}`} points={points} />;
}
