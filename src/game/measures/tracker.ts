// Turns a game's ticks into touches, races and goals. The counts and the events both come from here.
import { Grid, xOf } from '../cells.ts';
import { Code } from '../directions.ts';
import type { Pitch } from '../pitch.ts';
import { PointTicks } from '../rule-set.ts';
import { StepBits } from '../step.ts';
import { Heading, type Obstacle } from './counts.ts';
import { type Formation, SideNumber } from './formation.ts';

/** One turn in so many is judged. It is odd, so that every player's are. */
const SAMPLE_TICKS = 7;

/** A kick or a push that moved the ball. */
export interface MeasuredTouch {
  /** The ticks played before it. */
  readonly tick: number;
  /** By the pitch's numbering. */
  readonly player: number;
  readonly side: SideNumber;
  readonly isKick: boolean;
  /** The cell that the ball left. */
  readonly from: number;
  readonly heading: Heading;
  /** How many of each side's players were then behind that cell. */
  readonly westBehind: number;
  readonly eastBehind: number;
}

/** The ball has come to rest with nobody beside it. */
export interface Race {
  readonly tick: number;
  readonly nearer: SideNumber;
}

/** `from` and `ball` are the player's cell and the ball's, as they were before its turn. */
export interface TurnListener {
  /** The player on turn is about to act. */
  samplePlace(): void;
  sampleTurn(player: number, from: number, ball: number, action: number, report: number): void;
  /** The player stood behind the ball and beside it. */
  hadShot(player: number, from: number, ball: number, action: number, report: number): void;
}

/** The pitch stands as the tick has left it. */
export interface PlayListener {
  /** Is given the turns that are sampled, and those in which a player could shoot. */
  readonly lapses?: TurnListener;
  /** After each eighth tick, unless it scored. */
  roundEnded(): void;
  blocked(player: number, by: Obstacle): void;
  stuck(player: number, by: Obstacle): void;
  kickedAtNothing(player: number): void;
  /** `previous` is the touch before it, if play has not restarted since. `race` is the race that it wins. */
  touched(touch: MeasuredTouch, previous: MeasuredTouch | undefined, race: Race | undefined): void;
  /** The ball has gone `ground` columns from a touch to the next touch, a goal or a teleport. */
  travelled(touch: MeasuredTouch, ground: number): void;
  conceded(side: SideNumber, lastTouch: MeasuredTouch | undefined, behind: number): void;
  restarted(): void;
}

export const behindAt = (touch: MeasuredTouch, side: SideNumber): number =>
  side === SideNumber.West ? touch.westBehind : touch.eastBehind;

/** Whether a ball at this offset from a player is beside it, and towards the goal that it attacks. */
function isShot(player: number, offset: number): boolean {
  const rows = offset + (player >> 2 === SideNumber.West ? -1 : 1);
  return rows === 0 || rows === Grid.Row || rows === -Grid.Row;
}

export class PlayTracker<Listener extends PlayListener = PlayListener> {
  readonly listener: Listener;
  /** By player, benched or not. */
  readonly turns = new Int32Array(8);
  readonly #pitch: Pitch;
  readonly #formation: Formation;
  // As they were before the tick.
  #mover = 0;
  #moverCell = 0;
  #ball = 0;
  #lastTouch: MeasuredTouch | undefined;
  /** The ball has moved, and has not yet come to rest. */
  #isMoving = false;
  #race: Race | undefined;
  #untilSample = SAMPLE_TICKS;

  constructor(pitch: Pitch, formation: Formation, listener: Listener) {
    this.#pitch = pitch;
    this.listener = listener;
    this.#formation = formation;
    this.#begin();
  }

  /** A tick has been played, and any goal or teleport is still to be dealt with. */
  ticked(action: number, report: number): void {
    const pitch = this.#pitch;
    this.turns[this.#mover]++;
    if (--this.#untilSample === 0) this.#sample(action, report);
    // Most ticks are a plain step with the ball at rest. This much is small enough for the game's loop to inline.
    if (report > StepBits.Moved || action === Code.Kick || this.#isMoving) this.#follow(action, report);
    if (isShot(this.#mover, this.#ball - this.#moverCell)) this.#shot(action, report);
    if ((pitch.ticks & 7) === 0 && !pitch.ballIsInGoal) this.listener.roundEnded();
    this.#remember();
  }

  /** The ball has gone back to the centre column, for a kick-off or by a teleport. */
  restarted(): void {
    this.#endTravel();
    this.listener.restarted();
    this.#begin();
  }

  /** The game has ended. After a forfeit, the ball may still be on its way. */
  finish(): void {
    this.#endTravel();
  }

  #begin(): void {
    this.#race = undefined;
    this.#isMoving = true;
    if (this.#pitch.flight === 0) this.#settle();
    this.#remember();
  }

  #remember(): void {
    const pitch = this.#pitch;
    this.#mover = pitch.mover;
    this.#moverCell = pitch.moverCell;
    this.#ball = pitch.ball;
  }

  #sample(action: number, report: number): void {
    const { lapses } = this.listener;
    const { mover, ballIsInGoal, pointTicks } = this.#pitch;
    this.#untilSample = SAMPLE_TICKS;
    if (this.#formation.isPlaying(this.#mover))
      lapses?.sampleTurn(this.#mover, this.#moverCell, this.#ball, action, report);
    const willRestart = ballIsInGoal || pointTicks % PointTicks.Teleport === 0;
    if (!willRestart && this.#formation.isPlaying(mover)) lapses?.samplePlace();
  }

  #shot(action: number, report: number): void {
    if (this.#formation.isPlaying(this.#mover))
      this.listener.lapses?.hadShot(this.#mover, this.#moverCell, this.#ball, action, report);
  }

  #follow(action: number, report: number): void {
    if (this.#formation.isPlaying(this.#mover)) this.#followPlayer(action, report);
    if (report & StepBits.Jumped) this.#isMoving = true;
    if (this.#pitch.ballIsInGoal) this.#concede();
    else if (this.#isMoving && this.#pitch.flight === 0) this.#settle();
  }

  #followPlayer(action: number, report: number): void {
    const outcome = report & 7;
    const obstacle: Obstacle = ((report >> 3) & 3) - 1;
    if (outcome === StepBits.Kicked || outcome === StepBits.Pushed) this.#touch(outcome === StepBits.Kicked);
    else if (outcome === StepBits.Stuck) this.listener.stuck(this.#mover, obstacle);
    else if (action === Code.Kick) this.listener.kickedAtNothing(this.#mover);
    else if (outcome === StepBits.Blocked) this.listener.blocked(this.#mover, obstacle);
  }

  #touch(isKick: boolean): void {
    const side: SideNumber = this.#mover >> 2;
    const from = this.#ball;
    const eastwards = xOf(from) - xOf(this.#moverCell);
    const touch: MeasuredTouch = {
      tick: this.#pitch.ticks - 1,
      player: this.#mover,
      side,
      isKick,
      from,
      heading: Heading.Sideways + (side === SideNumber.West ? eastwards : -eastwards),
      westBehind: this.#formation.behind(SideNumber.West, from),
      eastBehind: this.#formation.behind(SideNumber.East, from),
    };
    const previous = this.#lastTouch;
    this.#endTravel();
    this.listener.touched(touch, previous, this.#race);
    this.#lastTouch = touch;
    this.#race = undefined;
    this.#isMoving = true;
  }

  #endTravel(ball = this.#ball): void {
    const touch = this.#lastTouch;
    if (touch === undefined) return;
    const eastwards = xOf(ball) - xOf(touch.from);
    const forwards = touch.side === SideNumber.West ? eastwards : -eastwards;
    // Under classic a flight goes on after a push, and may take the ball the other way. That is not the push's doing.
    this.listener.travelled(touch, Math.max(forwards * (touch.heading - Heading.Sideways), 0));
    this.#lastTouch = undefined;
  }

  #settle(): void {
    this.#isMoving = false;
    if (this.#race !== undefined) return;
    const { ball, ticks } = this.#pitch;
    const west = this.#formation.nearest(SideNumber.West, ball);
    const east = this.#formation.nearest(SideNumber.East, ball);
    if (west === 1 || east === 1) return;
    const nearer = west < east ? SideNumber.West : SideNumber.East;
    this.#race = { tick: ticks, nearer: west === east ? SideNumber.Neither : nearer };
  }

  #concede(): void {
    const { ball } = this.#pitch;
    const side = xOf(ball) === 0 ? SideNumber.West : SideNumber.East;
    const touch = this.#lastTouch;
    this.#endTravel(ball);
    this.listener.conceded(side, touch, touch ? behindAt(touch, side) : 0);
  }
}
