// The bytes that answer a reset or a step. python/gridsoccer/learn/_engine.py reads them.
import { ACTIONS } from '../game/directions.ts';
import { writeActionMask } from '../kit/encoder.ts';

export const enum Status {
  Playing,
  Terminated,
  Truncated,
}

/** Six arrays, one after another, each with a row for every game, or for every player of a `CycleEpisode`. */
export class Frame {
  readonly bytes: Uint8Array;
  readonly observations: Float32Array;
  readonly rewards: Float32Array;
  readonly masks: Uint8Array;
  /** The player on turn: west's are 0 to 3, and east's 4 to 7. */
  readonly turns: Uint8Array;
  readonly statuses: Uint8Array;
  readonly expertActions: Uint8Array;
  /** Of an observation. */
  readonly size: number;

  constructor(rows: number, size: number) {
    const floatBytes = 4 * rows * (size + 1);
    const buffer = new ArrayBuffer(floatBytes + rows * (ACTIONS.length + 3));
    this.bytes = new Uint8Array(buffer);
    this.observations = new Float32Array(buffer, 0, rows * size);
    this.rewards = new Float32Array(buffer, 4 * rows * size, rows);
    this.masks = new Uint8Array(buffer, floatBytes, rows * ACTIONS.length);
    this.turns = new Uint8Array(buffer, floatBytes + this.masks.length, rows);
    this.statuses = new Uint8Array(buffer, floatBytes + this.masks.length + rows, rows);
    this.expertActions = new Uint8Array(buffer, floatBytes + this.masks.length + 2 * rows, rows);
    this.size = size;
  }

  copyOfObservation(row: number): Uint8Array {
    return this.bytes.slice(4 * row * this.size, 4 * (row + 1) * this.size);
  }

  /** Fills in what goes with the observation that has been written. */
  completeTurn(row: number, player: number, expertAction: number): void {
    this.expertActions[row] = expertAction;
    this.turns[row] = player;
    writeActionMask(this.observations, row * this.size, this.masks, row * ACTIONS.length);
  }
}
