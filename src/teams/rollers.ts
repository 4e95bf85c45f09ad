// The Dynamic Rollers: a formation that re-forms round whoever has the ball. The strategy is Steve Rowe's.
import type { Action, Direction, Field, Square, Team, View } from 'gridsoccer';
import { adjacentBall, DIRECTIONS, directionTo, dx, isFree, look } from 'gridsoccer/kit';

/** Rounds for which a leader stays leader after it last had the ball. */
const POSSESSION = 13;
/** A wing's post is this far behind the leader, and this far to its side. */
const WING_GAP = 8;
const NOBODY = -1;
const ORIGIN = { x: 0, y: 0 };

/** More teammates to the north is positive. They like to kick away from the crowd. */
function leanOf({ y }: View, squad: readonly Square[], field: Field): number {
  let lean = 0;
  for (const teammate of squad) {
    if (teammate.y < y && y < field.height - 5) lean++;
    if (teammate.y > y && y > 4) lean--;
  }
  return lean;
}

function playBall(view: View, ball: Direction, lean: number, deep: boolean): Action {
  const opponentAt = (direction: Direction) => look(view, direction) === 'opponent';
  const shutIn = (corner: Direction) =>
    deep ? opponentAt('W') || opponentAt(corner) : opponentAt('W') && opponentAt(corner);

  if (dx(ball) < 0 && DIRECTIONS.some(opponentAt)) return 'KICK';
  switch (ball) {
    case 'SW':
      return deep || lean > 0 ? 'KICK' : 'S';
    case 'NW':
      return deep || lean < 0 ? 'KICK' : 'N';
    case 'W':
      if (lean === 3) return 'N';
      return lean === -3 ? 'S' : 'KICK';
    case 'N':
      if (shutIn('NW')) return 'KICK';
      return lean >= 0 && isFree(view, 'NE') ? 'NE' : 'E';
    case 'S':
      if (shutIn('SW')) return 'KICK';
      return lean <= 0 && isFree(view, 'SE') ? 'SE' : 'E';
    case 'NE':
      return isFree(view, 'N') && opponentAt('NW') ? 'N' : 'E';
    case 'SE':
      return isFree(view, 'S') && opponentAt('SW') ? 'S' : 'E';
    case 'E':
      if (lean > 0 && isFree(view, 'NE')) return 'NE';
      if (lean < 0 && isFree(view, 'SE')) return 'SE';
      if (opponentAt('W')) return 'W';
      return isFree(view, 'N') ? 'N' : 'S';
  }
}

/** `flank` is -1 for the north wing and 1 for the south wing. */
function keepPost(view: View, leader: Square, flank: number): Direction {
  let across = Math.sign(leader.x + WING_GAP - view.x);
  let along = Math.sign(leader.y + flank * WING_GAP - view.y);
  if (!isFree(view, across > 0 ? 'E' : 'W')) across = 0;
  if (!isFree(view, along > 0 ? 'S' : 'N')) along = 0;
  // Out of the leader's line of fire.
  if (view.x < leader.x && view.y === leader.y) along = -flank;
  return directionTo(ORIGIN, { x: across, y: along }) ?? view.ballDirection;
}

export default {
  name: 'Dynamic Rollers',
  description: "Steve Rowe's formation, which re-forms round whoever has the ball.",
  create({ field }) {
    // Players are known by their index here: their number less one.
    const squad = Array.from({ length: 4 }, () => ({ x: 0, y: 0 }));
    let timer = 0;
    let leader = NOBODY;
    let northWing = NOBODY;
    let southWing = NOBODY;

    /** The player without a role who is farthest north (-1) or south (1). Ties go to the lower number. */
    function outermost(flank: number): number {
      let found = NOBODY;
      for (let index = 0; index < 4; index++) {
        if (index === leader || index === southWing) continue;
        if (found === NOBODY || (squad[index].y - squad[found].y) * flank > 0) found = index;
      }
      return found;
    }

    function formRound(player: number): void {
      leader = player;
      southWing = NOBODY;
      southWing = outermost(1);
      northWing = outermost(-1);
    }

    return {
      pointStart() {
        leader = NOBODY;
      },
      act(view) {
        const me = view.player - 1;
        squad[me].x = view.x;
        squad[me].y = view.y;
        if (me === 0) timer--;

        const ball = adjacentBall(view);
        if (ball && dx(ball) < 0) {
          timer = POSSESSION;
          if (leader !== me) formRound(me);
        } else if (timer <= 0) {
          leader = NOBODY;
        }

        if (ball) return playBall(view, ball, leanOf(view, squad, field), view.x > field.width * 0.75);
        if (leader !== NOBODY && me === northWing) return keepPost(view, squad[leader], -1);
        if (leader !== NOBODY && me === southWing) return keepPost(view, squad[leader], 1);
        return view.ballDirection;
      },
    };
  },
} satisfies Team;
