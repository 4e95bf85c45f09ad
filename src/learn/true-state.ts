// All of a game as numbers from -1 to 1, on the real field, for a centralised critic. docs/learning.md lists them.
import { xOf, yOf } from '../game/cells.ts';
import { DX, DY } from '../game/directions.ts';
import type { Engine } from '../game/engine.ts';
import type { Pitch } from '../game/pitch.ts';
import { PointTicks } from '../game/rule-set.ts';
import type { Episode } from './episode.ts';

export const STATE_SIZE = 35;
const MOST_STUCK = 20;

function writeTrueState(game: Engine, pitch: Pitch, into: Float32Array, first: number): void {
  const { width, height, kickDistance } = game.field;
  let at = first;
  for (let piece = 0; piece <= 8; piece++) {
    const cell = piece < 8 ? pitch.players[piece] : pitch.ball;
    into[at++] = (2 * xOf(cell)) / (width - 1) - 1;
    into[at++] = (2 * yOf(cell)) / (height - 1) - 1;
  }
  into[at++] = (DX[pitch.flightDirection] * pitch.flight) / kickDistance;
  into[at++] = (DY[pitch.flightDirection] * pitch.flight) / kickDistance;
  for (let player = 0; player < 8; player++) into[at++] = +(player === pitch.mover);
  into[at++] = +(pitch.leader === 'west');
  into[at++] = pitch.stuckCount / MOST_STUCK;
  into[at++] = (pitch.pointTicks % PointTicks.Teleport) / PointTicks.Teleport;
  into[at++] = Math.min(pitch.pointTicks / PointTicks.Stalemate, 1);
  into[at++] = Math.min(pitch.ticks / (game.scenario?.tickLimit ?? Infinity), 1);
  into[at++] = game.score.west / game.points;
  into[at] = game.score.east / game.points;
}

/** As bytes. */
export function trueStates(episodes: readonly Episode[]): Uint8Array {
  const states = new Float32Array(episodes.length * STATE_SIZE);
  episodes.forEach(({ match, pitch }, game) => {
    writeTrueState(match.game, pitch, states, game * STATE_SIZE);
  });
  return new Uint8Array(states.buffer);
}
