/** Where each group of an observation's numbers starts. docs/learning.md lists them. */
export const enum At {
  Player = 0,
  Square = Player + 4,
  Clock = Square + 2,
  Around = Clock + 1,
  BallDirection = Around + 8 * 4,
  BallDistance = BallDirection + 8,
  Sightings = BallDistance + 2,
  Ball = Sightings + 4 * 4,
  Flight = Ball + 2,
  Rank = Flight + 2,
  Self = Rank + 4,
  Teammates = Self + 5,
  Opponents = Teammates + 3 * 5,
  BesideBall = Opponents + 4 * 5,
  End = BesideBall + 8,
  // What follows the flight in `player`. One player senses too little of its teammates to follow them.
  SelfAlone = Flight + 2,
  OpponentsAlone = SelfAlone + 5,
  EndAlone = OpponentsAlone + End - Opponents,
}

/** A coordinate as a number from -1 to 1. */
export const across = (coordinate: number, size: number): number => (2 * coordinate) / (size - 1) - 1;

/** An observation is written here and then copied, which is faster, as the optimiser knows this array's address. */
export const draft: Float32Array = new Float32Array(At.End);
