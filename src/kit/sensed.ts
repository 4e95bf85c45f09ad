import * as directions from '../game/directions.ts';
import type { Occupant, Sighting, View } from '../game/team.ts';
import { OCCUPANTS, type Senses } from '../game/view.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { actionCode } = directions;

const codeOf = (occupant: Occupant): number => (occupant === 'empty' ? 0 : OCCUPANTS.indexOf(occupant));

/** A turn as the trackers and the encoder take it: from a team's view, or straight from the engine's numbers. */
export class Sensed {
  player = 0;
  tick = 0;
  x = 0;
  y = 0;
  /** An index into `OCCUPANTS` for each adjacent square, three bits each, with north in the lowest. */
  around = 0;
  /** A sighting is `distance * 8 + direction`, with a distance of 0 where the rules give none. */
  ball = 0;
  readonly opponents = new Int32Array(4);

  copy(senses: Senses): this {
    this.player = senses.player();
    this.tick = senses.tick();
    this.x = senses.x();
    this.y = senses.y();
    this.around = senses.occupants();
    this.ball = senses.ball();
    if (this.ball >> 3 > 0) senses.opponents(this.opponents);
    return this;
  }

  read(view: View): this {
    this.ball = (view.ballDistance ?? 0) * 8 + actionCode(view.ballDirection);
    if (view.opponents) this.readOpponents(view);
    else this.opponents.fill(0);
    return this.readPlayer(view).readAround(view);
  }

  // The parts of `read`, since a view works out only what is asked of it.

  readPlayer(view: View): this {
    this.player = view.player;
    this.tick = view.tick;
    this.x = view.x;
    this.y = view.y;
    return this;
  }

  readAround({ around: { N, NE, E, SE, S, SW, W, NW } }: View): this {
    const first = codeOf(N) | (codeOf(NE) << 3) | (codeOf(E) << 6) | (codeOf(SE) << 9);
    this.around = first | (codeOf(S) << 12) | (codeOf(SW) << 15) | (codeOf(W) << 18) | (codeOf(NW) << 21);
    return this;
  }

  readOpponents(view: View): this {
    const opponents = view.opponents as readonly Sighting[];
    for (let rank = 0; rank < 4; rank++)
      this.opponents[rank] = opponents[rank].distance * 8 + actionCode(opponents[rank].direction);
    return this;
  }

  occupant(direction: number): Occupant {
    return OCCUPANTS[(this.around >> (3 * direction)) & 7];
  }
}
