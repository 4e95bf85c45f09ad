// The bytes that answer a reset or a step. python/gridsoccer/learn/_engine.py reads them.
import { ACTIONS } from '../game/directions.ts';
import { writeActionMask } from '../kit/encoder.ts';

export const enum Status {
  Playing,
  Terminated,
  Truncated,
}

/** Six arrays, one after another, each with an entry for every game. */
export class Frame {
  readonly bytes: Uint8Array;
  readonly observations: Float32Array;
  readonly rewards: Float32Array;
  readonly masks: Uint8Array;
  /** The player on turn: west's are 0 to 3, and east's 4 to 7. */
  readonly turns: Uint8Array;
  readonly statuses: Uint8Array;
  readonly expertActions: Uint8Array;
  readonly #size: number;

  constructor(games: number, size: number) {
    const floatBytes = 4 * games * (size + 1);
    const buffer = new ArrayBuffer(floatBytes + games * (ACTIONS.length + 3));
    this.bytes = new Uint8Array(buffer);
    this.observations = new Float32Array(buffer, 0, games * size);
    this.rewards = new Float32Array(buffer, 4 * games * size, games);
    this.masks = new Uint8Array(buffer, floatBytes, games * ACTIONS.length);
    this.turns = new Uint8Array(buffer, floatBytes + this.masks.length, games);
    this.statuses = new Uint8Array(buffer, floatBytes + this.masks.length + games, games);
    this.expertActions = new Uint8Array(buffer, floatBytes + this.masks.length + 2 * games, games);
    this.#size = size;
  }

  copyOfObservation(game: number): Uint8Array {
    return this.bytes.slice(4 * game * this.#size, 4 * (game + 1) * this.#size);
  }

  /** Fills in what goes with the observation that has been written. */
  completeTurn(game: number, player: number, expertAction: number): void {
    this.expertActions[game] = expertAction;
    this.turns[game] = player;
    writeActionMask(this.observations, game * this.#size, this.masks, game * ACTIONS.length);
  }
}
