// Counts what a tracker reports of one game. It runs in every tick, wherever the game is played.
import { xOf } from '../cells.ts';
import type { Pitch } from '../pitch.ts';
import { PointTicks } from '../rule-set.ts';
import {
  Count,
  Heading,
  MapLayer,
  type Measure,
  type Measures,
  type Obstacle,
  Steps,
  Wing,
  ZONE,
  zeros,
  zonesOf,
} from './counts.ts';
import { type Formation, SideNumber } from './formation.ts';
import { LapseCounter } from './lapse-counter.ts';
import { behindAt, type MeasuredTouch, type PlayListener, type Race } from './tracker.ts';

export class Counter implements PlayListener {
  readonly lapses: LapseCounter;
  readonly #pitch: Pitch;
  readonly #formation: Formation;
  readonly #counts = zeros(2 * Count.PerSide);
  readonly #maps: number[] | undefined;
  readonly #zones: ReturnType<typeof zonesOf>;
  /** Whether the other side was bunched at the latest touch. */
  #wereDefendersBunched = false;
  /** By side, the cell of its latest turnover since play restarted, or 0. */
  readonly #lostAt = [0, 0];

  constructor(pitch: Pitch, formation: Formation, measure: Measure) {
    this.lapses = new LapseCounter(pitch, formation);
    this.#pitch = pitch;
    this.#formation = formation;
    this.#zones = zonesOf(pitch.field);
    const { columns, rows } = this.#zones;
    this.#maps = measure === 'maps' ? zeros(2 * MapLayer.PerSide * columns * rows) : undefined;
  }

  /** `turns` are each player's, as the tracker has counted them. */
  measuresAfter(turns: Int32Array): Measures {
    turns.forEach((taken, player) => {
      const at = (player >> 2) * Count.PerSide + Count.Turns + (player & 3);
      this.#counts[at] = this.#formation.isPlaying(player) ? taken : 0;
    });
    this.#endPoint(SideNumber.Neither);
    return { counts: this.#counts, charged: this.lapses.charged, maps: this.#maps };
  }

  roundEnded(): void {
    const { ball, field } = this.#pitch;
    const eastOfCentre = 2 * xOf(ball) - (field.width - 1);
    if (eastOfCentre !== 0)
      this.#add(eastOfCentre > 0 ? SideNumber.West : SideNumber.East, Count.BallInOpponentsHalf, 1);
    const eastsWing = this.#formation.wingOf(SideNumber.East, ball);
    this.#sample(SideNumber.West, eastsWing === Wing.None ? Wing.None : Wing.South - eastsWing);
    this.#sample(SideNumber.East, eastsWing);
    if (this.#maps === undefined) return;
    for (let player = 0; player < 8; player++)
      if (this.#formation.isPlaying(player))
        this.#map(player >> 2, MapLayer.Players + (player & 3), this.#pitch.players[player]);
  }

  blocked(player: number, by: Obstacle): void {
    this.#add(player >> 2, Count.Blocked + by, 1);
    this.#add(player >> 2, Count.PlayerBlocked + 3 * (player & 3) + by, 1);
  }

  stuck(player: number, by: Obstacle): void {
    this.#add(player >> 2, Count.Stuck + by, 1);
    this.lapses.stuck(player, by);
  }

  kickedAtNothing(player: number): void {
    this.#add(player >> 2, Count.EmptyKicks, 1);
  }

  touched(touch: MeasuredTouch, previous: MeasuredTouch | undefined, race: Race | undefined): void {
    this.lapses.touched(touch, previous, race);
    const { side, from, heading } = touch;
    const other = 1 - side;
    this.#add(side, Count.Touches + (touch.player & 3), 1);
    this.#add(side, (touch.isKick ? Count.Kicks : Count.Pushes) + heading, 1);
    const wing = this.#formation.wingOf(side, from);
    if (wing !== Wing.None) this.#add(side, Count.WingTouches + wing, 1);
    this.#wereDefendersBunched = this.#formation.isBunched(other);

    if (previous?.side === other) {
      this.#add(other, Count.Turnovers, 1);
      if (3 * this.#formation.ownX(side, from) < this.#pitch.field.width - 1)
        this.#add(other, Count.TurnoversInOwnThird, 1);
      this.#map(other, MapLayer.Turnovers, from);
      this.#lostAt[other] = from;
    }
    if (race === undefined) return;
    this.#add(other, Count.RacesLost, 1);
    if (race.nearer !== SideNumber.Neither) this.#add(race.nearer, Count.RacesNearer, 1);
    if (race.nearer === other) this.#add(other, Count.RacesLostWhenNearer, 1);
  }

  travelled(touch: MeasuredTouch, ground: number): void {
    this.lapses.travelled(touch, ground);
    const { side, heading } = touch;
    this.#add(side, (touch.isKick ? Count.KickGround : Count.PushGround) + heading, ground);
    if (heading !== Heading.Forward) return;
    const other = 1 - side;
    if (this.#wereDefendersBunched) this.#add(other, Count.GroundConcededBunched, ground);
    if (behindAt(touch, other) === 0) this.#add(other, Count.GroundConcededExposed, ground);
    const wing = this.#formation.wingOf(other, touch.from);
    if (wing !== Wing.None) this.#add(other, Count.WingGroundConceded + wing, ground);
  }

  conceded(side: SideNumber, lastTouch: MeasuredTouch | undefined, behind: number): void {
    this.#add(side, Count.Conceded + behind, 1);
    if (lastTouch?.side === side) this.#add(side, Count.OwnGoals, 1);
    this.#map(side, MapLayer.Conceded, this.#pitch.ball);
    if (this.#lostAt[side] > 0) this.#map(side, MapLayer.LostBeforeGoal, this.#lostAt[side]);
    this.#endPoint(side);
  }

  restarted(): void {
    this.#lostAt.fill(0);
    if (this.#pitch.pointTicks !== PointTicks.Stalemate) return;
    this.lapses.endPoint(SideNumber.West, true);
    this.lapses.endPoint(SideNumber.East, true);
  }

  #endPoint(loser: SideNumber): void {
    this.lapses.endPoint(SideNumber.West, loser === SideNumber.West);
    this.lapses.endPoint(SideNumber.East, loser === SideNumber.East);
  }

  #sample(side: SideNumber, wing: Wing): void {
    const { ball } = this.#pitch;
    this.#add(side, Count.Samples, 1);
    if (this.#formation.isBunched(side)) this.#add(side, Count.Bunched, 1);
    if (wing === Wing.None) return;
    this.#add(side, Count.WingSamples + wing, 1);
    if (this.#formation.nearest(side, ball) > Steps.Cover) this.#add(side, Count.WingUncovered + wing, 1);
  }

  #add(side: SideNumber, count: number, amount: number): void {
    this.#counts[side * Count.PerSide + count] += amount;
  }

  #map(side: SideNumber, layer: number, cell: number): void {
    if (this.#maps === undefined) return;
    const { columns, rows } = this.#zones;
    const column = Math.floor(this.#formation.ownX(side, cell) / ZONE);
    const row = Math.floor(this.#formation.ownY(side, cell) / ZONE);
    this.#maps[((side * MapLayer.PerSide + layer) * rows + row) * columns + column]++;
  }
}
