// Flaws that were chosen once the findings' figures were fixed. Do not tune on them.
import { DIRECTIONS, distance, dx, dy, walkTo } from '../../kit/index.ts';
import type { PlantedFlaw } from './planted.ts';

export const HELD_OUT: Record<string, PlantedFlaw> = {
  'tires 200 ticks into a point': { kind: 'idle', player: 4, spoil: ({ view }) => view.tick > 200 && 'STAY' },
  'runs from the ball': {
    kind: 'wandering',
    player: 1,
    spoil: ({ view, ball }) =>
      distance(view, ball) < 14 && DIRECTIONS[(DIRECTIONS.indexOf(view.ballDirection) + 4) % 8],
  },
  'patrols a column': {
    kind: 'wandering',
    player: 3,
    spoil: ({ view }) => (view.tick % 128 < 64 ? 'N' : 'S'),
  },
  'kicks from three steps away': {
    kind: 'empty-kicks',
    player: 2,
    spoil: ({ view, ball, beside }) => !beside && distance(view, ball) <= 3 && 'KICK',
  },
  'runs through the ball': { kind: 'backwards', player: 2, spoil: ({ view }) => view.ballDirection },
  'kicks only straight ahead': {
    kind: 'missed-kicks',
    player: 3,
    spoil: ({ action, beside }) => action === 'KICK' && beside !== 'W' && 'STAY',
  },
  'all wait on one square behind the ball': {
    kind: 'bunching',
    spoil: ({ view, ball, field }) =>
      distance(view, ball) > 3 && walkTo(view, { x: Math.min(ball.x + 2, field.width - 2), y: ball.y }),
  },
  'all leave the south to the opponent': {
    kind: 'south-wing',
    spoil: ({ view, ball, field }) =>
      3 * ball.y > 2 * field.height &&
      walkTo(view, { x: Math.min(ball.x + 4, field.width - 2), y: 3 * view.player }),
  },
  'never runs back': {
    kind: 'upfield',
    player: 3,
    spoil: ({ action }) =>
      action !== 'KICK' &&
      action !== 'STAY' &&
      dx(action) > 0 &&
      (['N', 'STAY', 'S'] as const)[dy(action) + 1],
  },
  'never leaves its own quarter': {
    kind: 'hanging-back',
    player: 1,
    spoil: ({ view, field }) => 4 * view.x < 3 * field.width && 'E',
  },
};
