// Counts what a tracker reports of one game. It runs in every tick, wherever the game is played.
import { xOf, yOf } from '../cells.ts';
import type { Pitch } from '../pitch.ts';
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
  zonesOf,
} from './counts.ts';
import { type Formation, SideNumber } from './formation.ts';
import { behindAt, type MeasuredTouch, type PlayListener, type Race } from './tracker.ts';

const zeros = (length: number): number[] => new Array(length).fill(0);

export class Counter implements PlayListener {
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
    return { counts: this.#counts, maps: this.#maps };
  }

  roundEnded(): void {
    const { ball, field } = this.#pitch;
    const eastOfCentre = 2 * xOf(ball) - (field.width - 1);
    if (eastOfCentre !== 0)
      this.#add(eastOfCentre > 0 ? SideNumber.West : SideNumber.East, Count.BallInOpponentsHalf, 1);
    const eastsWing = this.#wingOf(SideNumber.East, ball);
    this.#sample(SideNumber.West, eastsWing === Wing.None ? Wing.None : Wing.South - eastsWing);
    this.#sample(SideNumber.East, eastsWing);
    if (this.#maps === undefined) return;
    for (let player = 0; player < 8; player++)
      if (this.#formation.isPlaying(player))
        this.#map(player >> 2, MapLayer.Players + (player & 3), this.#pitch.players[player]);
  }

  blocked(player: number, by: Obstacle): void {
    this.#note(player >> 2, Count.Blocked + by, this.#pitch.ticks - 1);
    this.#add(player >> 2, Count.PlayerBlocked + 3 * (player & 3) + by, 1);
  }

  stuck(player: number, by: Obstacle): void {
    this.#note(player >> 2, Count.Stuck + by, this.#pitch.ticks - 1);
  }

  kickedAtNothing(player: number): void {
    this.#note(player >> 2, Count.EmptyKicks, this.#pitch.ticks - 1);
  }

  touched(touch: MeasuredTouch, previous: MeasuredTouch | undefined, race: Race | undefined): void {
    const { side, from, heading } = touch;
    const other = 1 - side;
    this.#add(side, Count.Touches + (touch.player & 3), 1);
    this.#add(side, (touch.isKick ? Count.Kicks : Count.Pushes) + heading, 1);
    if (heading === Heading.Backward) this.#note(side, Count.BackwardTouches, touch.tick);
    const wing = this.#wingOf(side, from);
    if (wing !== Wing.None) this.#add(side, Count.WingTouches + wing, 1);
    this.#wereDefendersBunched = this.#formation.isBunched(other);

    if (previous?.side === other) {
      this.#note(other, Count.Turnovers, previous.tick);
      if (3 * this.#ownX(side, from) < this.#pitch.field.width - 1)
        this.#add(other, Count.TurnoversInOwnThird, 1);
      this.#map(other, MapLayer.Turnovers, from);
      this.#lostAt[other] = from;
    }
    if (race === undefined) return;
    this.#note(other, Count.RacesLost, race.tick);
    if (race.nearer !== SideNumber.Neither) this.#add(race.nearer, Count.RacesNearer, 1);
    if (race.nearer === other) this.#note(other, Count.RacesLostWhenNearer, race.tick);
  }

  travelled(touch: MeasuredTouch, ground: number): void {
    const { side, heading } = touch;
    this.#add(side, (touch.isKick ? Count.KickGround : Count.PushGround) + heading, ground);
    if (heading !== Heading.Forward) return;
    const other = 1 - side;
    if (this.#wereDefendersBunched) this.#add(other, Count.GroundConcededBunched, ground);
    if (behindAt(touch, other) === 0) this.#add(other, Count.GroundConcededExposed, ground);
    const wing = this.#wingOf(other, touch.from);
    if (wing !== Wing.None) this.#add(other, Count.WingGroundConceded + wing, ground);
  }

  conceded(side: SideNumber, lastTouch: MeasuredTouch | undefined, behind: number): void {
    this.#note(side, Count.Conceded + behind, lastTouch?.tick ?? this.#pitch.ticks - 1);
    if (lastTouch?.side === side) this.#add(side, Count.OwnGoals, 1);
    this.#map(side, MapLayer.Conceded, this.#pitch.ball);
    if (this.#lostAt[side] > 0) this.#map(side, MapLayer.LostBeforeGoal, this.#lostAt[side]);
  }

  restarted(): void {
    this.#lostAt.fill(0);
  }

  #sample(side: SideNumber, wing: Wing): void {
    const { ball, ticks } = this.#pitch;
    this.#add(side, Count.Samples, 1);
    if (this.#formation.isBunched(side)) this.#note(side, Count.Bunched, ticks);
    if (wing === Wing.None) return;
    this.#add(side, Count.WingSamples + wing, 1);
    if (this.#formation.nearest(side, ball) > Steps.Cover)
      this.#note(side, Count.WingUncovered + wing, ticks);
  }

  #ownX(side: SideNumber, cell: number): number {
    return side === SideNumber.East ? xOf(cell) : this.#pitch.field.width - 1 - xOf(cell);
  }

  #ownY(side: SideNumber, cell: number): number {
    return side === SideNumber.East ? yOf(cell) : this.#pitch.field.height - 1 - yOf(cell);
  }

  #wingOf(side: SideNumber, cell: number): Wing {
    const last = this.#pitch.field.height - 1;
    const y = this.#ownY(side, cell);
    if (3 * y < last) return Wing.North;
    return 3 * (last - y) < last ? Wing.South : Wing.None;
  }

  #add(side: SideNumber, count: number, amount: number): void {
    this.#counts[side * Count.PerSide + count] += amount;
  }

  /** Counts one more. The example is the 1st, 2nd, 4th, 8th and so on, so that it is neither the first nor rare. */
  #note(side: SideNumber, count: number, tick: number): void {
    const at = side * Count.PerSide + count;
    const total = ++this.#counts[at];
    if ((total & (total - 1)) === 0) this.#counts[at + Count.ExampleTick] = tick;
  }

  #map(side: SideNumber, layer: number, cell: number): void {
    if (this.#maps === undefined) return;
    const { columns, rows } = this.#zones;
    const column = Math.floor(this.#ownX(side, cell) / ZONE);
    const row = Math.floor(this.#ownY(side, cell) / ZONE);
    this.#maps[((side * MapLayer.PerSide + layer) * rows + row) * columns + column]++;
  }
}
