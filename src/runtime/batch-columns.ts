/** The 32-bit numbers of a call's record. For a hook, `Player` is 0 and `Tick` is its index in `HOOKS`. */
export const enum Column {
  Slot,
  Player,
  Tick,
  X,
  Y,
  Around,
  Terrain,
  Ball,
  Opponents,
  Count = Opponents + 4,
}
