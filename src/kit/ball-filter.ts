// One turn of the ball tracker, from a view to a fuzzy ball.
import { actionCode } from '../game/directions.ts';
import { FIELDS } from '../game/field.ts';
import type { Rules, View } from '../game/team.ts';
import { BallCloud } from './ball-cloud.ts';
import { type Physics, physicsOf } from './physics.ts';
import type { Sensed } from './sensed.ts';
import { look } from './walking.ts';
import { senseTable, Wedge } from './wedge.ts';

/** Where a kick-off or a teleport puts the ball. Under `classic` that depends on the team's side. */
const CENTRE_COLUMNS = { tcl: [39], classic: [38, 41] };
const TELEPORT_TICKS = 3000;
/** After more ticks than this without a view, what was known is worth nothing. */
const LONGEST_GAP = 32;

/** Constants, made on first use so that teams without a tracker do not pay for them. */
const PHYSICS: { [rules in Rules]?: Physics } = {};

export class BallFilter {
  readonly cloud: BallCloud;
  readonly wedge: Wedge;
  readonly #centreColumns: readonly number[];
  #lastTick = Infinity;

  constructor(rules: Rules, seed: number) {
    PHYSICS[rules] ??= physicsOf(rules, FIELDS[rules]);
    this.cloud = new BallCloud(PHYSICS[rules], seed);
    this.wedge = new Wedge(senseTable(rules));
    this.#centreColumns = CENTRE_COLUMNS[rules];
  }

  /** Takes in a view, and returns a fuzzy ball drawn by weight. */
  step(view: View): number {
    const bearing = view.ballDirection;
    const distance = look(view, bearing) === 'ball' ? 1 : (view.ballDistance ?? 0);
    this.wedge.aim(view.x, view.y, actionCode(bearing), distance);
    return this.#stepTo(view.tick);
  }

  /** The same for a turn that is in numbers already. */
  stepBy(sensed: Sensed): number {
    const { x, y, ball, tick } = sensed;
    this.wedge.aim(x, y, ball & 7, ball >> 3 || +(sensed.occupant(ball & 7) === 'ball'));
    return this.#stepTo(tick);
  }

  #stepTo(tick: number): number {
    const { cloud, wedge } = this;
    const caughtUp = this.#catchUp(tick);
    if (wedge.distance === 1) cloud.collapse(wedge);
    else if (caughtUp) cloud.spreadAndCut(wedge);
    else cloud.fill(wedge);
    return cloud.pick();
  }

  /** Allows for a kick-off, a teleport or turns that it was not shown. False if it has missed too much. */
  #catchUp(tick: number): boolean {
    const sinceCentred = tick % TELEPORT_TICKS;
    const centred = tick < this.#lastTick || tick - sinceCentred > this.#lastTick;
    const gap = centred ? sinceCentred : tick - this.#lastTick;
    this.#lastTick = tick;
    if (gap > LONGEST_GAP) return false;
    if (centred) this.cloud.lineUp(this.#centreColumns);
    for (let ticksLeft = gap; ticksLeft > 2; ticksLeft -= 2)
      this.cloud.spreadAndCut(new Wedge(this.wedge.senseAt));
    return true;
  }
}
