// Notes each player's lapses during a point, and charges them to the side that loses it.
import { Grid, yOf } from '../cells.ts';
import { Code } from '../directions.ts';
import type { Pitch } from '../pitch.ts';
import { StepBits } from '../step.ts';
import { TICKS_PER_ROUND } from '../team.ts';
import { Heading, type Obstacle, Steps, Wing, zeros } from './counts.ts';
import { type Formation, SideNumber } from './formation.ts';
import { BallArea, Charged, packMoment, Seen, Waste } from './lapses.ts';
import type { MeasuredTouch, Race, TurnListener } from './tracker.ts';

/** A player is out of position beyond these many squares from the ball. */
const enum Reach {
  Ahead = 11,
  Behind = 17,
  Aside = 12,
}

export class LapseCounter implements TurnListener {
  /** `Charged.PerSide` numbers for west, and then as many for east. */
  readonly charged = zeros(2 * Charged.PerSide);
  readonly #pitch: Pitch;
  readonly #formation: Formation;
  /** For the present point, by player and then by `Seen`. */
  readonly #seen = zeros(8 * Seen.PerPlayer);
  /** By side. */
  readonly #lastTouchTicks = [-TICKS_PER_ROUND, -TICKS_PER_ROUND];
  readonly #latestTicks = zeros(8 * Seen.PerPlayer);

  constructor(pitch: Pitch, formation: Formation) {
    this.#pitch = pitch;
    this.#formation = formation;
  }

  samplePlace(): void {
    const { mover, moverCell, ball, ticks } = this.#pitch;
    const formation = this.#formation;
    const side = mover >> 2;
    const ahead = formation.ahead(side, moverCell, ball);
    const stranded = this.#strandedAs(side, moverCell, ahead);
    if (stranded !== undefined) this.#note(mover, stranded, ticks);
    if (formation.isInBunch(mover)) this.#note(mover, Seen.Bunched, ticks);
    else if (ahead > 0 && formation.behind(side, ball) < 2) this.#note(mover, Seen.Undefended, ticks);
    const wing = formation.wingOf(side, ball);
    // In a point's first round the nearest player may have had no turn yet.
    if (wing === Wing.None || this.#pitch.pointTicks < TICKS_PER_ROUND) return;
    this.#add(mover, Seen.TurnsOnWing + wing);
    if (formation.nearest(side, ball) > Steps.Cover)
      this.#note(formation.nearestPlayer(side, ball), Seen.Uncovered + wing, ticks);
  }

  sampleTurn(player: number, from: number, ball: number, action: number, report: number): void {
    const formation = this.#formation;
    const side = player >> 2;
    const tick = this.#pitch.ticks - 1;
    const ahead = formation.ahead(side, from, ball);
    const steps = formation.stepsBetween(from, ball);
    const waste = this.#wasteOf(player, from, ball, action, report);
    this.#add(player, Seen.Turns);

    // One who stands behind the ball and beside it has arrived.
    if ((steps > 1 || ahead >= 0) && steps < formation.nearestTeammate(player, ball)) {
      this.#add(player, Seen.Chases);
      if (waste !== Waste.None) this.#note(player, Seen.WastedChases + waste, tick);
      const wing = formation.wingOf(side, ball);
      const depth = formation.ownX(side, ball) / (this.#pitch.field.width - 1);
      if (wing !== Wing.None) this.#chasedIn(wing as number, player, waste, steps);
      if (depth > 2 / 3) this.#chasedIn(BallArea.OwnThird, player, waste, steps);
      if (depth < 1 / 2) this.#chasedIn(BallArea.OpponentsHalf, player, waste, steps);
    } else if (waste !== Waste.None && this.#strandedAs(side, from, ahead) === undefined) {
      // A player in position loses nothing by waiting, however it does that.
      const aside = Math.abs(yOf(from) - yOf(ball));
      const isNeeded = ahead > Reach.Ahead || -ahead > Reach.Behind || aside > Reach.Aside;
      const meantToMove = waste >= Waste.Blocked && (report & StepBits.ByEdge) !== StepBits.ByEdge;
      if (isNeeded || meantToMove) this.#note(player, Seen.WastedSupport + waste, tick);
    }
  }

  hadShot(player: number, from: number, ball: number, action: number, report: number): void {
    const pitch = this.#pitch;
    const outcome = report & 7;
    if (outcome === StepBits.Kicked) this.#add(player, Seen.Shots);
    const isPushed = outcome === StepBits.Pushed;
    if (action === Code.Kick || (pitch.ball !== ball && !isPushed)) return;
    // It may be making way for a teammate who dribbles.
    const teamHasBall = pitch.ticks - this.#lastTouchTicks[player >> 2] <= TICKS_PER_ROUND;
    if (!isPushed && (teamHasBall || !pitch.ballCanEnter(2 * ball - from))) return;
    this.#add(player, Seen.Shots);
    this.#note(player, isPushed ? Seen.ShotsPushed : Seen.ShotsLeft, pitch.ticks - 1);
  }

  stuck(player: number, by: Obstacle): void {
    this.#add(player, Seen.Tries);
    this.#note(player, Seen.Stuck + by, this.#pitch.ticks - 1);
  }

  touched(touch: MeasuredTouch, previous: MeasuredTouch | undefined, race: Race | undefined): void {
    const { player, side, tick, isKick } = touch;
    this.#lastTouchTicks[side] = tick;
    this.#add(player, Seen.Tries);
    this.#add(player, Seen.Touches);
    if (isKick) this.#add(player, Seen.Kicks);
    if (isKick && touch.heading === Heading.Sideways) this.#note(player, Seen.KicksSideways, tick);
    if (previous && previous.side !== side) this.#note(previous.player, Seen.Turnovers, previous.tick);
    if (race === undefined) return;
    this.#add(player, Seen.Races);
    const loser = this.#formation.nearestPlayer(1 - side, touch.from);
    if (loser < 0) return;
    this.#add(loser, Seen.Races);
    this.#note(loser, Seen.RacesLost, tick);
  }

  travelled({ player, heading, isKick, tick }: MeasuredTouch, ground: number): void {
    this.#add(player, Seen.Ground, ground);
    if (heading === Heading.Backward && ground > 0)
      this.#note(player, isKick ? Seen.GroundKickedBack : Seen.GroundPushedBack, tick, ground);
  }

  /** Call it for both sides as a point ends, while the pitch still has the point's ticks. */
  endPoint(side: SideNumber, isLost: boolean): void {
    const { charged } = this;
    const first = side * Charged.PerSide;
    if (isLost) charged[first + Charged.PointsLost]++;
    for (let member = 0; member < 4; member++) {
      const player = side * 4 + member;
      for (let seen = 0; seen < Seen.PerPlayer; seen++) {
        const at = player * Seen.PerPlayer + seen;
        const amount = this.#seen[at];
        if (amount === 0) continue;
        this.#seen[at] = 0;
        charged[first + Charged.InAllPoints + seen] += amount;
        if (!isLost) continue;
        charged[first + Charged.InLostPoints + member * Seen.PerPlayer + seen] += amount;
        if (seen < Seen.Lapses)
          charged[first + Charged.Moments + member * Seen.Lapses + seen] = this.#momentOf(player, at);
      }
    }
  }

  #momentOf(player: number, at: number): number {
    const { ticks, pointTicks } = this.#pitch;
    const happensAt = this.#latestTicks[at];
    const lead = ((happensAt - 1 - ticks - this.#formation.ticksUntilTurnOf(player)) & 7) + 1;
    // Its turn before a kick-off would show another point.
    return packMoment(happensAt, lead === 8 && happensAt - lead < ticks - pointTicks ? 0 : lead);
  }

  #strandedAs(side: SideNumber, cell: number, ahead: number): Seen | undefined {
    if (ahead <= Reach.Ahead && -ahead <= Reach.Behind) return undefined;
    const depth = this.#formation.ownX(side, cell) / (this.#pitch.field.width - 1);
    if (ahead > 0) return depth < 1 / 2 ? Seen.Upfield : undefined;
    return depth > 2 / 3 ? Seen.HangingBack : undefined;
  }

  #wasteOf(player: number, from: number, ball: number, action: number, report: number): Waste {
    const outcome = report & 7;
    if (action === Code.Stay) return Waste.Stayed;
    if (action === Code.Kick)
      return this.#formation.stepsBetween(from, ball) > 1 ? Waste.EmptyKick : Waste.None;
    if (outcome === StepBits.Blocked) return Waste.Blocked + ((report >> 3) & 3) - 1;
    if (outcome !== StepBits.Moved) return Waste.None;
    // A step round the ball, or back to get behind it, is no step away.
    const to = this.#pitch.players[player];
    const behindBall = ball + (player >> 2 === SideNumber.East ? 1 : -1);
    return leadsAway(from, to, ball) && leadsAway(from, to, behindBall) ? Waste.Strayed : Waste.None;
  }

  #chasedIn(area: BallArea, player: number, waste: Waste, steps: number): void {
    this.#add(player, Seen.ChasesIn + area);
    if (waste === Waste.None || waste >= Waste.Blocked) return;
    // A moment in which nobody is near the ball shows it better.
    const isFirst = this.#seen[player * Seen.PerPlayer + Seen.WastedChasesIn + area] === 0;
    if (isFirst || steps > Steps.Cover) this.#note(player, Seen.WastedChasesIn + area, this.#pitch.ticks - 1);
    else this.#add(player, Seen.WastedChasesIn + area);
  }

  #add(player: number, seen: number, amount = 1): void {
    this.#seen[player * Seen.PerPlayer + seen] += amount;
  }

  #note(player: number, lapse: number, tick: number, amount = 1): void {
    this.#add(player, lapse, amount);
    this.#latestTicks[player * Seen.PerPlayer + lapse] = tick;
  }
}

function squaredGap(one: number, other: number): number {
  const dx = (one & (Grid.Row - 1)) - (other & (Grid.Row - 1));
  const dy = (one >> Grid.RowBits) - (other >> Grid.RowBits);
  return dx * dx + dy * dy;
}

const leadsAway = (from: number, to: number, goal: number) => squaredGap(to, goal) > squaredGap(from, goal);
