// What a Cow does with the ball beside it. The cases are in the order of the coaches' list, and a
// line marked "open" is one that their list leaves out.
import type { Action, Direction, Field, Square, View } from 'gridsoccer';
import { isFree } from 'gridsoccer/kit';
import type { Choices, LastCase } from './choices.ts';

/** What the list needs to know besides the view. */
export interface Situation {
  readonly field: Field;
  readonly choices: Choices;
  /** Where the four players are. */
  readonly herd: readonly Square[];
}

export function playAdjacentBall(view: View, ball: Direction, situation: Situation): Action {
  switch (ball) {
    case 'N':
      return ballNorth(view, situation);
    case 'NE':
      return ballNorthEast(view);
    case 'S':
      return ballSouth(view, situation);
    case 'SE':
      return ballSouthEast(view);
    case 'E':
      return ballEast(view, situation);
    case 'W':
      return 'KICK';
    case 'NW':
      return kickDiagonally(view, view.y - 1, 'N', situation); // open
    case 'SW':
      return kickDiagonally(view, rowsToSouth(view, situation) - 1, 'S', situation); // open
  }
}

function ballNorth(view: View, situation: Situation): Action {
  const { NE, E, NW, W } = view.around;
  if (NE !== 'empty') {
    if (NE === 'opponent') {
      if (E === 'teammate') return NW === 'empty' ? 'NW' : 'W'; // to receive the kick
      if (E === 'opponent') return 'STAY';
      return situation.choices.pastOpponent; // open
    }
    if (NE === 'teammate') {
      if (E === 'opponent') return W === 'empty' ? 'W' : 'SW'; // to receive the kick
      if (E === 'teammate') return W === 'empty' ? 'W' : 'SW'; // to receive the kick
      return situation.choices.pastTeammate; // open
    }
    return nearWall(view, situation) ? 'STAY' : 'E';
  }
  if (E !== 'empty') return 'NE'; // to get to the other side of the ball
  if (NW !== 'empty') return 'NE';
  return 'NE';
}

function ballNorthEast(view: View): Action {
  const { E, W } = view.around;
  if (E === 'teammate') return W === 'empty' ? 'W' : 'SW'; // to receive the kick, or get out of the way
  if (E === 'opponent') return 'STAY';
  return 'E';
}

function ballSouth(view: View, situation: Situation): Action {
  const { SE, E, SW, W } = view.around;
  if (SE !== 'empty') {
    if (SE === 'opponent') {
      if (E === 'teammate') return SW === 'empty' ? 'SW' : 'W'; // to receive the kick
      if (E === 'opponent') return 'STAY';
      return MIRRORED[situation.choices.pastOpponent]; // open
    }
    if (SE === 'teammate') {
      if (E === 'opponent') return W === 'empty' ? 'W' : 'NW'; // to receive the kick
      if (E === 'teammate') return W === 'empty' ? 'W' : 'NW'; // to receive the kick
      return MIRRORED[situation.choices.pastTeammate]; // open
    }
    return nearWall(view, situation) ? 'SE' : 'E';
  }
  if (E !== 'empty') return 'SE'; // to get to the other side of the ball
  if (SW !== 'empty') return 'SE';
  return 'SE';
}

function ballSouthEast(view: View): Action {
  const { E, W } = view.around;
  if (E === 'teammate') return W === 'empty' ? 'W' : 'NW'; // to receive the kick, or get out of the way
  if (E === 'opponent') return 'STAY';
  return 'E';
}

function ballEast(view: View, situation: Situation): Action {
  const { SW, W, NW, NE, SE } = view.around;
  if (SW !== 'empty') {
    if (teamIsBeyondBall(view, situation)) {
      if (W === 'empty') return 'W'; // to receive the kick
      return NW === 'empty' ? 'NW' : 'SW';
    }
    if (NE === 'empty') return 'NE';
    return SE === 'empty' ? 'SE' : 'STAY';
  }
  return stepRoundBall(view, situation); // open
}

function stepRoundBall(view: View, situation: Situation): Action {
  const { roundBall } = situation.choices;
  if (roundBall === 'stay') return 'STAY';
  const northOfMiddle = view.y < rowsToSouth(view, situation);
  const southFirst = roundBall === 'middle' ? northOfMiddle : !northOfMiddle;
  if (isFree(view, 'SE') && (southFirst || !isFree(view, 'NE'))) return 'SE';
  return isFree(view, 'NE') ? 'NE' : 'STAY';
}

/** A kick at a sideline close by is wasted, so get on to the ball's row instead. */
function kickDiagonally(
  view: View,
  rowsToSideline: number,
  toRow: Direction,
  { choices }: Situation,
): Action {
  return rowsToSideline <= choices.wastedKickRows && isFree(view, toRow) ? toRow : 'KICK';
}

const MIRRORED: Readonly<Record<LastCase, Action>> = {
  E: 'E',
  NW: 'SW',
  W: 'W',
  SE: 'NE',
  STAY: 'STAY',
  KICK: 'KICK',
};

function rowsToSouth({ y }: View, { field }: Situation): number {
  return field.height - 1 - y;
}

function nearWall(view: View, situation: Situation): boolean {
  return Math.min(view.y, rowsToSouth(view, situation)) <= situation.choices.nearWallRows;
}

function teamIsBeyondBall({ x, y }: View, { herd, choices }: Situation): boolean {
  for (const cow of herd) {
    const beyond = cow.x - (x + 1);
    if (beyond > 0 && Math.max(beyond, Math.abs(cow.y - y)) <= choices.otherSideReach) return true;
  }
  return false;
}
