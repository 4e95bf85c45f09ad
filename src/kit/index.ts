// Helpers for team authors, imported as 'gridsoccer/kit'.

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
