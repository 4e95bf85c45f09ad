// One turn of the ball tracker, from a view to a fuzzy ball.
import { FIELDS } from '../game/field.ts';
import type { Rules, View } from '../game/team.ts';
import { BallCloud } from './ball-cloud.ts';
import { type Physics, physicsOf } from './physics.ts';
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
  readonly #anywhere: Wedge;
  readonly #centreColumns: readonly number[];
  #lastTick = Infinity;

  constructor(rules: Rules, seed: number) {
    PHYSICS[rules] ??= physicsOf(rules, FIELDS[rules]);
    this.cloud = new BallCloud(PHYSICS[rules], seed);
    this.wedge = new Wedge(senseTable(rules));
    this.#anywhere = new Wedge(senseTable(rules));
    this.#centreColumns = CENTRE_COLUMNS[rules];
  }

  /** Takes in a view, and returns a fuzzy ball drawn by weight. */
  step(view: View): number {
    const { cloud, wedge } = this;
    const caughtUp = this.#catchUp(view.tick);
    wedge.aim(view);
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
    for (let ticksLeft = gap; ticksLeft > 2; ticksLeft -= 2) this.cloud.spreadAndCut(this.#anywhere);
    return true;
  }
}
