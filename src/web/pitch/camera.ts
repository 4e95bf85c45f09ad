import type { Field, Square } from '../../game/team.ts';

/** Room for the rulers, in squares. */
const MARGIN = { x: 2.2, y: 1.7 };
const CLOSE_UP_SQUARE_PIXELS = { least: 13, zoom: 2 };
/** The pitch grows taller in close-up if it must, to show this many rows. */
const CLOSE_UP_ROWS = { wide: 18, narrow: 21 };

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

export function closeUpOn(subject: Square, field: Field, pixels: number): Camera {
  const whole = wholeField(field);
  const { least, zoom } = CLOSE_UP_SQUARE_PIXELS;
  const width = Math.min(whole.width / zoom, pixels / least);
  const height = width < whole.width / zoom ? CLOSE_UP_ROWS.narrow : CLOSE_UP_ROWS.wide;
  const within = (value: number, middle: number, slack: number) =>
    Math.min(Math.max(value, middle - slack / 2), middle + slack / 2);
  const x = within(subject.x, whole.centre.x, whole.width - width);
  const y = within(subject.y, whole.centre.y, whole.height - height);
  return { centre: { x, y }, width, height };
}
