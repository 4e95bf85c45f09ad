// How one request carries calls from many games to a process of our own. It is no part of the line protocol.
//
//   batch                      ok         A new batch begins, with nothing left of the last.
//   batch MB                   ok         The same, with a fork for each game, which may grow by so many megabytes.
//   games 0 game …;1 game …    MICROS kk  Each game has a slot, and is created as in the line protocol.
//   calls RECORDS              MICROS 3k! Records in base64. An answer is an action's code, k for a hook, or ! for a fault.
//   end                        ok
//
// MICROS is the time that the calls took. Any request may be answered `alone REASON`, which ends the batch.
// After the answers may come an object in JSON. Its `seeds` are those of new games' ball trackers, by slot, and
// RECORDS is then followed by the trackers' answers. Its `faults` has the record of each !, or null.
import { COMPASS } from '../game/directions.ts';
import { terrainAround } from '../game/field.ts';
import type { Hook } from '../game/match.ts';
import type { Field, Terrain } from '../game/team.ts';
import type { Senses } from '../game/view.ts';
import { Column } from './batch-columns.ts';

export const HOOKS: readonly Hook[] = ['pointStart', 'pointWon', 'pointLost', 'gameOver'];
export const DONE = 'k';
export const FAILED = '!';

const TERRAINS: readonly Terrain[] = ['field', 'goal', 'sideline', 'out'];
const terrainBits = new Map<object, number>();
const seen = new Int32Array(4);

function packTerrain(terrain: ReturnType<typeof terrainAround>): number {
  const known = terrainBits.get(terrain);
  if (known !== undefined) return known;
  const bits = COMPASS.reduce((all, way, index) => all | (TERRAINS.indexOf(terrain[way]) << (3 * index)), 0);
  terrainBits.set(terrain, bits);
  return bits;
}

/** Writes the record that starts at `at`, but for its slot. */
export function writeTurn(records: Int32Array, at: number, senses: Senses, field: Field): void {
  const x = senses.x();
  const y = senses.y();
  const ball = senses.ball();
  records[at + Column.Player] = senses.player();
  records[at + Column.Tick] = senses.tick();
  records[at + Column.X] = x;
  records[at + Column.Y] = y;
  records[at + Column.Around] = senses.occupants();
  records[at + Column.Terrain] = packTerrain(terrainAround(field, x, y));
  records[at + Column.Ball] = ball;
  if (ball >> 3 > 0) senses.opponents(seen);
  else seen.fill(0);
  for (let rank = 0; rank < 4; rank++) records[at + Column.Opponents + rank] = seen[rank];
}

export function writeHook(records: Int32Array, at: number, name: Hook): void {
  records[at + Column.Player] = 0;
  records[at + Column.Tick] = HOOKS.indexOf(name);
}
