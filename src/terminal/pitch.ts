// The field and what is on it.
import { otherSide, SIDES, type Side, type Square } from '../game/team.ts';
import type { Canvas, Spot } from './canvas.ts';
import { BLACK, blend, MARK_COLORS, type Rgb, SIDE_COLORS, WHITE } from './colors.ts';
import { paintMarks, writeLabels } from './drawings.ts';
import type { Scene } from './scene.ts';
import type { Style } from './screen.ts';
import type { Viewer } from './viewer.ts';

const GRASS: readonly Rgb[] = [
  [22, 94, 42],
  [26, 104, 46],
];
const STRIPE_SQUARES = 6;
const MARKINGS: Rgb = [47, 130, 47];
const SIDELINE: Rgb = [140, 175, 140];
const CIRCLE_ROWS = 5;
/** A kick covers ten squares in ten ticks, faster than the eye: the trail shows where it went. */
const TRAIL_TICKS = 32;
/** The way that each side attacks. */
const ARROWS = { west: '>', east: '<' };

/** Without colour, east is told from west by reverse video. */
export function shirtOf(side: Side, inColor: boolean): Style {
  return inColor ? { ink: BLACK, paper: SIDE_COLORS[side] } : { bold: true, reverse: side === 'east' };
}

/** In layers, because on a shrunken pitch squares share pixels and the last one painted shows. */
function paintField(canvas: Canvas): void {
  const { width, height } = canvas.field;
  const centre = { x: (width - 1) >> 1, y: (height - 1) >> 1 };
  const stretch = canvas.scale.down / canvas.scale.across;
  for (let x = 0; x < width; x++) {
    paintColumn(canvas, x, GRASS[Math.round(Math.abs(x - centre.x) / STRIPE_SQUARES) % 2]);
  }
  for (let down = -CIRCLE_ROWS; down <= CIRCLE_ROWS; down++) {
    for (let x = 0; x < width; x++) {
      const radius = Math.hypot((x - centre.x) / stretch, down);
      if (Math.round(radius) === CIRCLE_ROWS) canvas.paint({ x, y: centre.y + down }, MARKINGS);
    }
  }
  paintColumn(canvas, centre.x, MARKINGS, '┊');
  paintColumn(canvas, 0, blend(BLACK, SIDE_COLORS.west, 0.7), '║');
  paintColumn(canvas, width - 1, blend(BLACK, SIDE_COLORS.east, 0.7), '║');
  for (let x = 0; x < width; x++) {
    for (const y of [0, height - 1]) canvas.paint({ x, y }, SIDELINE, 1, '─');
  }
}

function paintColumn(canvas: Canvas, x: number, color: Rgb, symbol?: string): void {
  for (let y = 1; y < canvas.field.height - 1; y++) canvas.paint({ x, y }, color, 1, symbol);
}

const beside = ({ column, row }: Spot, offsets: readonly number[]): Spot[] =>
  offsets.map((offset) => ({ column: column + offset, row }));

/** A spot and those round it, nearest first. The one behind a player comes before the one in front. */
function spotsNear(spot: Spot, side: Side): Spot[] {
  const behind = side === 'west' ? -1 : 1;
  const rowOf = (down: number) => beside({ ...spot, row: spot.row + down }, [0, behind, -behind]);
  return [...rowOf(0), ...rowOf(-1), ...rowOf(1), ...beside(spot, [2 * behind, -2 * behind])];
}

function placeBall(canvas: Canvas, ball: Square, inColor: boolean): void {
  const spot = canvas.spotOf(ball);
  if (inColor) {
    canvas.paint(ball, WHITE);
    for (const cell of beside(spot, canvas.scale.across > 1 ? [0, 1] : [0])) canvas.reserve(cell);
  } else {
    canvas.write([spot], 'O', { bold: true });
  }
}

/**
 * A player is its number on its side's colour. Where two things share a cell, each keeps its half, and the
 * numbers move to the cells beside it.
 */
function placePlayers(canvas: Canvas, { position }: Scene, inColor: boolean): void {
  const players = SIDES.flatMap((side) =>
    position[side].map((square, index) => ({ side, square, number: index + 1, spot: canvas.spotOf(square) })),
  );
  const spots = [canvas.spotOf(position.ball), ...players.map(({ spot }) => spot)];
  const isShared = ({ column, row }: Spot) =>
    spots.filter((other) => other.column === column && other.row === row).length > 1;
  const wide = canvas.scale.across > 1;

  for (const { side, square, number, spot } of players) {
    canvas.paint(square, SIDE_COLORS[side]);
    const shirt = side === 'west' ? `${number}${ARROWS[side]}` : `${ARROWS[side]}${number}`;
    if (!isShared(spot)) canvas.write([spot], wide ? shirt : `${number}`, shirtOf(side, inColor));
    else if (inColor) canvas.reserve(spot);
  }
  for (const { side, number, spot } of players.filter((player) => isShared(player.spot))) {
    const style = inColor ? { ink: SIDE_COLORS[side], bold: true } : shirtOf(side, false);
    canvas.write(spotsNear(spot, side), `${number}`, style);
  }
  if (inColor || wide) return;
  for (const { side, spot } of players.filter((player) => !isShared(player.spot))) {
    canvas.write(beside(spot, [side === 'west' ? 1 : -1]), ARROWS[side], {});
  }
}

export function drawPitch(canvas: Canvas, viewer: Viewer, scene: Scene, inColor: boolean): void {
  const { goal, position, moment } = scene;
  paintField(canvas);
  if (goal) paintColumn(canvas, position.ball.x, SIDE_COLORS[otherSide(goal.side)], '#');
  for (const square of viewer.goalsSeen) canvas.paint(square, MARK_COLORS.yellow, 1, '*');
  for (const square of scene.trail) {
    const freshness = 1 - (viewer.tick - square.tick) / (TRAIL_TICKS + 1);
    if (freshness > 0) canvas.paint(square, MARK_COLORS.yellow, 0.6 * freshness, '·');
  }
  const marksOf = (side: Side) => viewer.playback.marksAt(side, moment.tick);
  for (const side of viewer.drawnSides) paintMarks(canvas, side, marksOf(side));
  placeBall(canvas, position.ball, inColor);
  placePlayers(canvas, scene, inColor);
  for (const side of viewer.drawnSides) writeLabels(canvas, side, marksOf(side));
}
