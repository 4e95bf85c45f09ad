import type { Color, Side } from '../game/team.ts';

export type Rgb = readonly [number, number, number];

/** Bits of colour, as Node reports them: 1 is none, 4 is 16 colours, 8 is 256, and 24 is any. */
export type ColorDepth = number;

export const WHITE: Rgb = [255, 255, 255];
export const BLACK: Rgb = [0, 0, 0];

/** Blue and orange, which most colour-blind eyes tell apart. */
export const SIDE_COLORS: Readonly<Record<Side, Rgb>> = { west: [95, 195, 255], east: [255, 135, 60] };

export const MARK_COLORS: Readonly<Record<Color, Rgb>> = {
  red: [255, 70, 70],
  orange: [255, 175, 0],
  yellow: [255, 235, 60],
  green: [120, 255, 120],
  blue: [90, 130, 255],
  purple: [215, 110, 255],
  white: WHITE,
};

/** `share` is how much of `over` there is, from 0 to 1. */
export function blend(under: Rgb, over: Rgb, share: number): Rgb {
  const mix = (channel: number) => Math.round(under[channel] + (over[channel] - under[channel]) * share);
  return [mix(0), mix(1), mix(2)];
}

/** The nearest of the levels 0, 95, 135, 175, 215 and 255, of which the 256 colours' cube is made. */
const cubeLevel = (value: number) => (value < 48 ? 0 : Math.max(1, Math.round((value - 55) / 40)));

/** Keeps the channels that stand out, because the nearest of 16 colours to a soft one is often grey. */
function basicColor(rgb: Rgb): number {
  const strongest = Math.max(...rgb);
  const [red, green, blue] = rgb.map((value) => Number(value > strongest * 0.6));
  return 30 + red + 2 * green + 4 * blue + (strongest > 200 ? 60 : 0);
}

/** The parameters of the escape sequence that sets a colour. */
export function colorCode(rgb: Rgb, layer: 'ink' | 'paper', depth: ColorDepth): string {
  const offset = layer === 'ink' ? 0 : 10;
  if (depth >= 24) return `${38 + offset};2;${rgb.join(';')}`;
  if (depth < 8) return String(basicColor(rgb) + offset);
  const [red, green, blue] = rgb.map(cubeLevel);
  return `${38 + offset};5;${16 + 36 * red + 6 * green + blue}`;
}
