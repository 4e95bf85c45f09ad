import type { Field, Square } from '../../game/team.ts';

/** Room for the rulers, in squares. */
const MARGIN = { x: 2.2, y: 1.7 };
const CLOSE_UP_ZOOM = 2;
/** The pitch grows taller in close-up if it must, to show this many rows. */
const CLOSE_UP_ROWS = 18;
/** Where that zoom leaves squares smaller. A player's is nearer, and leaves room for its senses under the pitch. */
const NARROW_CLOSE_UP = { ball: { squarePixels: 13, rows: 21 }, player: { squarePixels: 21, rows: 11 } };

/** The part of the field that is shown, in squares. */
export interface Camera {
  readonly centre: Square;
  readonly width: number;
  readonly height: number;
}

export function wholeField({ width, height }: Field): Camera {
  return {
    centre: { x: (width - 1) / 2, y: (height - 1) / 2 },
    width: width + 2 * MARGIN.x,
    height: height + 2 * MARGIN.y,
  };
}

export function closeUpOn(subject: Square, field: Field, pixels: number, followsPlayer: boolean): Camera {
  const whole = wholeField(field);
  const isNarrow = pixels / NARROW_CLOSE_UP.ball.squarePixels < whole.width / CLOSE_UP_ZOOM;
  const { squarePixels, rows } = NARROW_CLOSE_UP[followsPlayer ? 'player' : 'ball'];
  const [width, height] = isNarrow
    ? [pixels / squarePixels, rows]
    : [whole.width / CLOSE_UP_ZOOM, CLOSE_UP_ROWS];
  const within = (value: number, middle: number, slack: number) =>
    Math.min(Math.max(value, middle - slack / 2), middle + slack / 2);
  const x = within(subject.x, whole.centre.x, whole.width - width);
  const y = within(subject.y, whole.centre.y, whole.height - height);
  return { centre: { x, y }, width, height };
}
