// What the champion believes and intends, drawn for the viewers.
import type { Draw, Square } from 'gridsoccer';

import { DIRECTIONS, step } from 'gridsoccer/kit';
import { xOf, yOf } from './grid.ts';
import type { Hypotheses } from './hypotheses.ts';
import type { Touch } from './lookahead.ts';

/** Yellow is where the ball may be, and red where we take the rivals to be. */
export function drawBeliefs(
  draw: Draw,
  { cells, weights, count }: Hypotheses,
  rivals: readonly Square[],
): void {
  const squares = Array.from({ length: count }, (_, index) => ({
    x: xOf(cells[index]),
    y: yOf(cells[index]),
    weight: weights[index],
  }));
  draw.heat(squares, 'yellow');
  for (const rival of rivals) draw.square(rival, 'red');
}

/** Green is the ball's way, with the chance that the plan gets so far. Blue is where each player is going. */
export function drawIntentions(draw: Draw, plan: Touch | undefined, targets: readonly Square[]): void {
  for (const target of targets) draw.square(target, 'blue');
  let chance = 1;
  for (let touch = plan; touch; touch = touch.next) {
    chance *= touch.chance;
    const onward = step(touch, DIRECTIONS[touch.direction], touch.isPush ? 1 : 3);
    draw.line(touch, touch.next ?? onward, 'green');
    if (!touch.next) draw.label({ x: touch.x, y: touch.y - 1 }, `${Math.round(100 * chance)}%`, 'green');
  }
}
