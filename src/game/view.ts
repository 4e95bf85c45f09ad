import { COMPASS, type Direction } from './directions.ts';
import { terrainAround } from './field.ts';
import type { Field, Occupant, PlayerNumber, Sighting, View } from './team.ts';

export const OCCUPANTS: readonly Occupant[] = ['empty', 'ball', 'teammate', 'opponent', 'blocked'];

/** The senses of the player on turn as numbers, in its own frame. Each is worked out only when asked for. */
export interface Senses {
  player(): number;
  tick(): number;
  x(): number;
  y(): number;
  /** An index into `OCCUPANTS` for each direction, three bits each, north lowest. */
  around(): number;
  ballDirection(): number;
  /** 0 where the rules give no distances. */
  ballDistance(): number;
  /** Writes `distance * 8 + direction` for each opponent, nearest first. */
  opponents(into: Int32Array): void;
}

const FARTHEST = 80;
const SIGHTINGS: readonly Sighting[] = Array.from({ length: FARTHEST * 8 }, (_, code) =>
  Object.freeze({ direction: COMPASS[code & 7], distance: code >> 3 }),
);

/** One team's `view` for a whole game. Reading a field asks the senses, so unread senses cost nothing. */
export class LazyView implements View {
  readonly #senses: Senses;
  readonly #field: Field;
  readonly #around: Record<Direction, Occupant> = {
    N: 'empty',
    NE: 'empty',
    E: 'empty',
    SE: 'empty',
    S: 'empty',
    SW: 'empty',
    W: 'empty',
    NW: 'empty',
  };
  #aroundBits = 0;
  #aroundIsStale = true;
  readonly #opponentCodes = new Int32Array(4);
  readonly #opponents: Sighting[] = [];
  #opponentsAreStale = true;

  constructor(senses: Senses, field: Field) {
    this.#senses = senses;
    this.#field = field;
    Object.defineProperties(this, OWN_SENSES);
  }

  /** Tells a view that the turn has changed. Static, so that teams do not find it on the view. */
  static refresh(view: LazyView): View {
    view.#aroundIsStale = true;
    view.#opponentsAreStale = true;
    return view;
  }

  get player() {
    return this.#senses.player() as PlayerNumber;
  }

  get tick() {
    return this.#senses.tick();
  }

  get x() {
    return this.#senses.x();
  }

  get y() {
    return this.#senses.y();
  }

  get around() {
    if (this.#aroundIsStale) this.#lookAround();
    return this.#around;
  }

  get terrain() {
    return terrainAround(this.#field, this.#senses.x(), this.#senses.y());
  }

  get ballDirection() {
    return COMPASS[this.#senses.ballDirection()];
  }

  get ballDistance() {
    return this.#senses.ballDistance() || undefined;
  }

  get opponents() {
    if (this.#senses.ballDistance() === 0) return undefined;
    if (this.#opponentsAreStale) {
      this.#senses.opponents(this.#opponentCodes);
      for (let rank = 0; rank < 4; rank++) this.#opponents[rank] = SIGHTINGS[this.#opponentCodes[rank]];
      this.#opponentsAreStale = false;
    }
    return this.#opponents;
  }

  #lookAround(): void {
    this.#aroundIsStale = false;
    const bits = this.#senses.around();
    if (bits === this.#aroundBits) return;
    this.#aroundBits = bits;
    const around = this.#around;
    around.N = OCCUPANTS[bits & 7];
    around.NE = OCCUPANTS[(bits >> 3) & 7];
    around.E = OCCUPANTS[(bits >> 6) & 7];
    around.SE = OCCUPANTS[(bits >> 9) & 7];
    around.S = OCCUPANTS[(bits >> 12) & 7];
    around.SW = OCCUPANTS[(bits >> 15) & 7];
    around.W = OCCUPANTS[(bits >> 18) & 7];
    around.NW = OCCUPANTS[(bits >> 21) & 7];
  }
}

/** The getters again as a view's own properties, so that `{ ...view }` and `log(view)` show them. */
const OWN_SENSES: PropertyDescriptorMap = Object.fromEntries(
  Object.entries(Object.getOwnPropertyDescriptors(LazyView.prototype))
    .filter(([, descriptor]) => descriptor.get)
    .map(([name, { get }]) => [name, { get, enumerable: true }]),
);
