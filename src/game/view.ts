import { COMPASS, type Direction } from './directions.ts';
import { terrainAround } from './field.ts';
import type { Field, Occupant, PlayerNumber, Sighting, View } from './team.ts';

export const OCCUPANTS: readonly Occupant[] = ['empty', 'ball', 'teammate', 'opponent', 'blocked'];

/** The senses of the player on turn as numbers, in its own frame. Each is worked out only when asked for. */
export interface Senses {
  /** Differs from each turn to the next. */
  turnId(): number;
  player(): number;
  tick(): number;
  x(): number;
  y(): number;
  /** An index into `OCCUPANTS`. */
  occupant(direction: number): number;
  /** All eight of those, three bits each, with north in the lowest. */
  occupants(): number;
  ballDirection(): number;
  /** 0 where the rules give no distances. */
  ballDistance(): number;
  /** Both at once, as `distance * 8 + direction`. */
  ball(): number;
  /** Writes `distance * 8 + direction` for each opponent, nearest first. */
  opponents(into: Int32Array): void;
}

// Copies, because the optimiser does not fold what is imported or exported.
const OCCUPANT_NAMES = [...OCCUPANTS];
const DIRECTION_NAMES = [...COMPASS];

const FARTHEST = 80;
const SIGHTINGS: readonly Sighting[] = Array.from({ length: FARTHEST * 8 }, (_, code) =>
  Object.freeze({ direction: COMPASS[code & 7], distance: code >> 3 }),
);

/** A class's getters as an object's own properties, so that `{ ...view }` and `log(view)` show them. */
function ownGetters({ prototype }: { prototype: object }): PropertyDescriptorMap {
  const getters = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(([, { get }]) => get);
  return Object.fromEntries(getters.map(([name, { get }]) => [name, { get, enumerable: true }]));
}

class LazyAround implements Record<Direction, Occupant> {
  readonly #senses: Senses;

  constructor(senses: Senses) {
    this.#senses = senses;
    Object.defineProperties(this, AROUND_GETTERS);
  }

  get N() {
    return OCCUPANT_NAMES[this.#senses.occupant(0)];
  }
  get NE() {
    return OCCUPANT_NAMES[this.#senses.occupant(1)];
  }
  get E() {
    return OCCUPANT_NAMES[this.#senses.occupant(2)];
  }
  get SE() {
    return OCCUPANT_NAMES[this.#senses.occupant(3)];
  }
  get S() {
    return OCCUPANT_NAMES[this.#senses.occupant(4)];
  }
  get SW() {
    return OCCUPANT_NAMES[this.#senses.occupant(5)];
  }
  get W() {
    return OCCUPANT_NAMES[this.#senses.occupant(6)];
  }
  get NW() {
    return OCCUPANT_NAMES[this.#senses.occupant(7)];
  }
}

/** One team's `view` for a whole game. Reading a field asks the senses, so unread senses cost nothing. */
export class LazyView implements View {
  readonly #senses: Senses;
  readonly #field: Field;
  readonly #opponentCodes = new Int32Array(4);
  readonly #opponents: Sighting[] = [];
  #opponentsTurn = -1;
  readonly around: LazyAround;

  constructor(senses: Senses, field: Field) {
    this.#senses = senses;
    this.#field = field;
    this.around = new LazyAround(senses);
    Object.defineProperties(this, VIEW_GETTERS);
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

  get terrain() {
    return terrainAround(this.#field, this.#senses.x(), this.#senses.y());
  }

  get ballDirection() {
    return DIRECTION_NAMES[this.#senses.ballDirection()];
  }

  get ballDistance() {
    return this.#senses.ballDistance() || undefined;
  }

  get opponents() {
    const senses = this.#senses;
    if (senses.ballDistance() === 0) return undefined;
    if (this.#opponentsTurn !== senses.turnId()) {
      this.#opponentsTurn = senses.turnId();
      senses.opponents(this.#opponentCodes);
      for (let rank = 0; rank < 4; rank++) this.#opponents[rank] = SIGHTINGS[this.#opponentCodes[rank]];
    }
    return this.#opponents;
  }
}

const AROUND_GETTERS = ownGetters(LazyAround);
const VIEW_GETTERS = ownGetters(LazyView);
