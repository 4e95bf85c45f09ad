// The teams that an environment plays against. Any but a built-in one runs in other processes, under limits.
import type { AsyncDriver, Driver } from '../game/driver.ts';
import type { Recording } from '../game/match.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { createDriver } from '../runtime/drivers.ts';

export interface Opponent {
  readonly team: PackedTeam;
  /** For one game. What it holds is freed by `gameOver`, or by a fault. */
  newDriver(): Driver | AsyncDriver;
  /** Sends the calls that have gathered, and so settles their promises. */
  flush?(): Promise<void>;
  /** If its drivers' faults do not say what went wrong, this finds out. It needs the game's actions. */
  explainFaults?(recording: Recording): Promise<Recording>;
  close?(): Promise<void>;
}

export const builtInOpponent = (team: PackedTeam): Opponent => ({
  team,
  newDriver: () => createDriver(team.code, 0),
});
