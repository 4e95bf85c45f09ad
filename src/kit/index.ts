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
export { type Drill, type DrillOptions, drill } from './drill.ts';
export { actionMask, type Encoder, encoder, type Observation } from './encoder.ts';
export type { Arrival, Forecast } from './forecast.ts';
export { type ForwardModel, forwardModel } from './forward-model.ts';
export { type NetworkPolicy, networkPolicy } from './network.ts';
export type { Network } from './network-format.ts';
export { type PlayerTracker, playerTracker } from './player-tracker.ts';
export type { Flight, State } from './state.ts';
export { adjacentBall, firstFree, isFree, look, walkTo } from './walking.ts';
