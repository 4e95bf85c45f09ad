// Helpers for team authors, imported as 'gridsoccer/kit'.

export { TICKS_PER_ROUND } from '../game/team.ts';
export { type BallTracker, ballTracker } from './ball-tracker.ts';
export {
  DIRECTIONS,
  directionTo,
  distance,
  dx,
  dy,
  nearest,
  opposite,
  randomDirection,
  step,
  turn,
} from './compass.ts';
export { adjacentBall, firstFree, isFree, look, walkTo } from './walking.ts';
