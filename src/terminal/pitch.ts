// The field and what is on it.
import { terrainAt } from '../game/field.ts';
import { otherSide, SIDES, type Side, type Square } from '../game/team.ts';
import type { Canvas, Spot } from './canvas.ts';
import { BLACK, blend, MARK_COLORS, type Rgb, SIDE_COLORS, WHITE } from './colors.ts';
import { paintMarks, writeLabels } from './drawings.ts';
import type { Scene } from './scene.ts';
import type { Style } from './screen.ts';

const GRASS: readonly Rgb[] = [
  [22, 94, 42],
  [26, 104, 46],
];
const STRIPE_SQUARES = 6;
const CHALK: Rgb = [150, 180, 150];
const CIRCLE_ROWS = 5;

/** Without colour, east is told from west by reverse video. */
export function shirtOf(side: Side, inColor: boolean): Style {
  return inColor ? { ink: BLACK, paper: SIDE_COLORS[side] } : { bold: true, reverse: side === 'east' };
}

function paintField(canvas: Canvas): void {
  const { field, scale } = canvas;
  const centre = { x: (field.width - 1) >> 1, y: (field.height - 1) >> 1 };
  const stretch = scale.down / scale.across;
  for (let y = 0; y < field.height; y++) {
    for (let x = 0; x < field.width; x++) {
      const square = { x, y };
      const terrain = terrainAt(field, x, y);
      if (terrain === 'sideline') {
        canvas.paint(square, CHALK, 1, '─');
      } else if (terrain === 'goal') {
        canvas.paint(square, blend(BLACK, SIDE_COLORS[x === 0 ? 'west' : 'east'], 0.6), 1, '║');
      } else {
        canvas.paint(square, GRASS[Math.floor(Math.abs(x - centre.x) / STRIPE_SQUARES + 0.5) % 2]);
        const radius = Math.hypot((x - centre.x) / stretch, y - centre.y);
        if (x === centre.x) canvas.paint(square, CHALK, 0.25, '┊');
        else if (Math.round(radius) === CIRCLE_ROWS) canvas.paint(square, CHALK, 0.25);
      }
    }
  }
}

const beside = ({ column, row }: Spot, offsets: readonly number[]): Spot[] =>
  offsets.map((offset) => ({ column: column + offset, row }));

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
  const arrowOf = (side: Side) => (side === 'west' ? '>' : '<');

  for (const { side, square, number, spot } of players) {
    canvas.paint(square, SIDE_COLORS[side]);
    const shirt = side === 'west' ? `${number}${arrowOf(side)}` : `${arrowOf(side)}${number}`;
    if (!isShared(spot)) canvas.write([spot], wide ? shirt : `${number}`, shirtOf(side, inColor));
    else if (inColor) canvas.reserve(spot);
  }
  for (const { side, number, spot } of players.filter((player) => isShared(player.spot))) {
    const behind = side === 'west' ? -1 : 1;
    const style = inColor ? { ink: SIDE_COLORS[side], bold: true } : shirtOf(side, false);
    canvas.write(beside(spot, [0, behind, -behind, 2 * behind, -2 * behind]), `${number}`, style);
  }
  if (inColor || wide) return;
  for (const { side, spot } of players.filter((player) => !isShared(player.spot))) {
    canvas.write(beside(spot, [side === 'west' ? 1 : -1]), arrowOf(side), {});
  }
}

export function drawPitch(canvas: Canvas, scene: Scene, inColor: boolean): void {
  paintField(canvas);
  if (scene.goal) {
    const { x, side } = scene.goal;
    for (let y = 1; y < canvas.field.height - 1; y++)
      canvas.paint({ x, y }, SIDE_COLORS[otherSide(side)], 1, '#');
  }
  for (const goal of scene.goals) canvas.paint(goal, MARK_COLORS.yellow, 1, '*');
  for (const drawing of scene.drawings) paintMarks(canvas, drawing);
  for (const square of scene.trail) canvas.paint(square, MARK_COLORS.yellow, 0.6 * square.freshness, '·');
  placeBall(canvas, scene.position.ball, inColor);
  placePlayers(canvas, scene, inColor);
  for (const drawing of scene.drawings) writeLabels(canvas, drawing);
}
