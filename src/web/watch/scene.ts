import type { Score } from '../../game/game.ts';
import type { Side, Square } from '../../game/team.ts';
import type { Moment, Playback } from '../../replay/playback.ts';

/** How many ticks the ball's trail and the signs of an event last. */
export const AFTERGLOW_TICKS = 56;

export interface BallEvent {
  readonly kind: 'kick' | 'jump' | 'teleport' | 'goal';
  readonly tick: number;
  /** The side that kicked or scored. */
  readonly side: Side;
  readonly from: Square;
  readonly to: Square;
}

/** All that the pitch shows at one tick, on the real field. */
export interface Scene {
  readonly moment: Moment;
  readonly score: Score;
  readonly ball: Square;
  /** The squares that the ball has come along, oldest first. */
  readonly trail: readonly Square[];
  readonly events: readonly BallEvent[];
  /** The side that has just scored, while the ball is shown in the goal. */
  readonly scorer?: Side;
}

function kindOfEvent({ step }: Moment): BallEvent['kind'] | undefined {
  if (step?.goal) return 'goal';
  if (step?.teleport) return 'teleport';
  if (step?.jump) return 'jump';
  return step?.outcome === 'kick' ? 'kick' : undefined;
}

/**
 * After a goal the game already stands at the next kick-off. With `linger`, the scene stays with the
 * players who scored it and has the ball in the goal.
 */
export function sceneAt(playback: Playback, tick: number, linger: boolean): Scene {
  let moment = playback.momentAt(Math.max(0, tick - AFTERGLOW_TICKS));
  let trail = [moment.position.ball];
  let events: BallEvent[] = [];
  while (moment.tick < tick) {
    const next = playback.momentAt(moment.tick + 1);
    const goal = moment.step?.goal;
    const from = moment.position.ball;
    const to = goal ?? next.position.ball;
    const kind = kindOfEvent(moment);
    if (kind)
      events.push({ kind, tick: moment.tick, side: goal?.side ?? moment.position.turn.side, from, to });
    if (goal && linger && next.tick === tick) {
      return { moment, score: next.score, ball: goal, trail: [...trail, goal], events, scorer: goal.side };
    }
    if (goal) events = events.slice(-1);
    if (kind && kind !== 'kick') trail = [next.position.ball];
    else if (to.x !== from.x || to.y !== from.y) trail.push(to);
    moment = next;
  }
  return { moment, score: moment.score, ball: moment.position.ball, trail, events };
}
