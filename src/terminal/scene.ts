// What the terminal and the browser show of a game at one tick.
import type { Score } from '../game/engine.ts';
import { inFrameOf } from '../game/field.ts';
import type { Moment, Playback } from '../game/playback.ts';
import type { Position, Turn } from '../game/position.ts';
import type { Side, Square } from '../game/team.ts';
import { step as stepFrom } from '../kit/compass.ts';

/** How many ticks the ball's trail and the signs of an event last. No flight is as long. */
export const AFTERGLOW_TICKS = 56;

export interface BallEvent {
  readonly kind: 'kick' | 'jump' | 'teleport' | 'goal';
  readonly tick: number;
  /** The side that kicked or scored. */
  readonly side: Side;
  readonly from: Square;
  readonly to: Square;
}

export interface ShownGoal {
  readonly side: Side;
  /** The last player to kick or push the ball, who is of the other side in an own goal. */
  readonly scorer: Turn;
  /** The tick of that turn. */
  readonly touchedAt: number;
}

/** All that the pitch shows at one tick, on the real field. */
export interface Scene {
  /** At a goal, the turn during which the ball went in. */
  readonly moment: Moment;
  readonly position: Position;
  readonly score: Score;
  /** The squares that the ball has come along, oldest first, each with the last tick at which it was there. */
  readonly trail: readonly (Square & { readonly tick: number })[];
  readonly events: readonly BallEvent[];
  /** Set while the ball is shown in the goal. */
  readonly goal?: ShownGoal;
}

function kindOfEvent({ step }: Moment): BallEvent['kind'] | undefined {
  if (step?.goal) return 'goal';
  if (step?.teleport) return 'teleport';
  if (step?.jump) return 'jump';
  return step?.outcome === 'kick' ? 'kick' : undefined;
}

function squareAfterTurn({ field, result }: Playback, { position, view, action, step }: Moment): Square {
  const { side, player } = position.turn;
  const square = position[side][player - 1];
  const follows = result.kickerFollows || result.rules === 'classic';
  if (step?.outcome === 'push' || (step?.outcome === 'kick' && follows)) return position.ball;
  if (step?.outcome !== 'move' || !action || action === 'STAY') return square;
  // Under classic, a kick at nothing is a step to the real north.
  return action === 'KICK' ? stepFrom(square, 'N') : inFrameOf(side, field, stepFrom(view, action));
}

/** The game goes straight from a goal to the next kick-off, so this position is not one that it reports. */
function positionAtGoal(playback: Playback, moment: Moment, { x, y }: Square): Position {
  const { position } = moment;
  const { side, player } = position.turn;
  return {
    ...position,
    ball: { x, y },
    [side]: position[side].with(player - 1, squareAfterTurn(playback, moment)),
  };
}

/** With `atGoal`, a tick that follows a goal shows the ball in the goal, and not the next kick-off. */
export function sceneAt(playback: Playback, tick: number, atGoal: boolean): Scene {
  let moment = playback.momentAt(Math.max(0, tick - AFTERGLOW_TICKS));
  let lastTouch = moment;
  let trail = [{ ...moment.position.ball, tick: moment.tick }];
  let events: BallEvent[] = [];
  while (moment.tick < tick) {
    const next = playback.momentAt(moment.tick + 1);
    const goal = moment.step?.goal;
    const from = moment.position.ball;
    const to = goal ?? next.position.ball;
    const kind = kindOfEvent(moment);
    if (moment.step?.outcome === 'kick' || moment.step?.outcome === 'push') lastTouch = moment;
    if (kind)
      events.push({ kind, tick: moment.tick, side: goal?.side ?? moment.position.turn.side, from, to });
    if (goal && atGoal && next.tick === tick) {
      return {
        moment,
        position: positionAtGoal(playback, moment, goal),
        score: next.score,
        trail: [...trail, { ...goal, tick }],
        events,
        goal: { side: goal.side, scorer: lastTouch.position.turn, touchedAt: lastTouch.tick },
      };
    }
    if (goal) events = [];
    if (kind && kind !== 'kick') trail = [];
    else if (to.x === from.x && to.y === from.y) trail.pop();
    trail.push({ ...next.position.ball, tick: next.tick });
    moment = next;
  }
  return { moment, position: moment.position, score: moment.score, trail, events };
}
