// Ways to chase, kick and take a post, so that a team's own file holds only its style.
import type { Action, Direction, Square } from 'gridsoccer';
import { adjacentBall, distance, dx, dy, look, nearest, step, walkTo } from 'gridsoccer/kit';
import type { Scene } from './scene.ts';

const FORWARD: readonly Direction[] = ['W', 'NW', 'SW'];

/** The player best placed to get behind the ball. */
export function chaserOf({ ball, squad }: Scene): number {
  return nearest(squad, step(ball, 'E'));
}

/** This player's place from the north among those who are not `busy`. */
export function rankFromNorth({ me, squad }: Scene, ...busy: number[]): number {
  const isNorth = ({ y }: Square, player: number) => y < squad[me].y || (y === squad[me].y && player < me);
  return squad.filter((square, player) => !busy.includes(player) && isNorth(square, player)).length;
}

/** Walks to a post. Posts lean to the middle row, so that they do not bunch by a sideline. */
export function takePost({ view, field, ball }: Scene, x: number, y: number): Action {
  const row = y + ((field.height - 1) / 2 - ball.y) / 3;
  return walkTo(view, {
    x: Math.min(Math.max(x, 2), field.width - 2),
    y: Math.min(Math.max(row, 2), field.height - 3),
  });
}

/** How many squares a kick that way can fly before it meets a sideline. */
export function room({ ball, field }: Scene, direction: Direction): number {
  if (dy(direction) === 0) return field.kickDistance;
  return Math.min(field.kickDistance, dy(direction) < 0 ? ball.y - 1 : field.height - 2 - ball.y);
}

/** Gets behind the ball and kicks it: the way it `prefers` when there is time, else any way forward. */
export function strike(scene: Scene, prefers?: Direction): Action {
  const { view, ball, random } = scene;
  const beside = adjacentBall(view);
  if (!beside) {
    // Far off, or with an opponent closing in, any square behind the ball will do.
    const choosy = prefers && (view.opponents?.[0].distance ?? 0) > 3;
    const side = Math.sign(view.y - ball.y);
    const handiest = { x: ball.x + 1, y: ball.y + (room(scene, side > 0 ? 'NW' : 'SW') >= 4 ? side : 0) };
    return walkTo(view, choosy ? step(ball, prefers, -1) : handiest);
  }
  const pressed = view.opponents
    ? view.opponents[0].distance <= 2
    : Object.values(view.around).includes('opponent');
  const isGood = dx(beside) < 0 && room(scene, beside) >= (pressed ? 1 : 4);
  // Who cannot see the opponents coming has no time to choose.
  if (beside === prefers || (isGood && (pressed || !prefers || !view.opponents))) return 'KICK';
  const move = walkTo(view, step(ball, prefers ?? 'W', -1));
  if (move !== 'STAY' && look(view, move) === 'empty') return move;
  return dx(beside) <= 0 || random() < 0.1 ? 'KICK' : 'STAY';
}

/** Whether the ball is adjacent, and a kick would send it well forward. */
export function hasShot(scene: Scene): boolean {
  const beside = adjacentBall(scene.view);
  return beside !== undefined && dx(beside) < 0 && room(scene, beside) >= 4;
}

/** Roughly where the opponents are. Empty under classic. */
export function opponentsOf({ view }: Scene): Square[] {
  return (view.opponents ?? []).map((sighting) => step(view, sighting.direction, sighting.distance));
}

/** The forward kick that gains most and lands farthest from any opponent. */
export function openLane(scene: Scene): Direction {
  const opponents = opponentsOf(scene);
  const merits = FORWARD.map((direction) => {
    const landing = step(scene.ball, direction, room(scene, direction));
    const space = Math.min(8, ...opponents.map((opponent) => distance(opponent, landing)));
    const support = Math.min(8, ...scene.squad.map((teammate) => distance(teammate, landing)));
    const detour = distance(scene.view, step(scene.ball, direction, -1));
    return (landing.x <= 0 ? 20 : scene.ball.x - landing.x) + space - support - detour;
  });
  return FORWARD[merits.indexOf(Math.max(...merits))];
}
