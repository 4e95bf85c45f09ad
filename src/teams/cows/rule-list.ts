// What a Cow does with the ball beside it. The cases are in the order of the coaches' list, and a
// line marked "open" is one that their list leaves out.
import type { Action, Direction, Field, Square, View } from 'gridsoccer';
import { distance, firstFree, step } from 'gridsoccer/kit';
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
    // Open: a kick at a sideline close by is wasted, so get on to the ball's row instead.
    case 'NW':
      return view.y - 1 > situation.choices.wastedKickRows ? 'KICK' : (firstFree(view, 'N') ?? 'KICK');
    case 'SW':
      return rowsToSouth(view, situation) - 1 > situation.choices.wastedKickRows
        ? 'KICK'
        : (firstFree(view, 'S') ?? 'KICK');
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
  // Open.
  const { roundBall } = situation.choices;
  if (roundBall === 'stay') return 'STAY';
  const southFirst = view.y < rowsToSouth(view, situation) === (roundBall === 'middle');
  return (southFirst ? firstFree(view, 'SE', 'NE') : firstFree(view, 'NE', 'SE')) ?? 'STAY';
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

function teamIsBeyondBall(view: View, { herd, choices }: Situation): boolean {
  const ball = step(view, 'E');
  return herd.some((cow) => cow.x > ball.x && distance(cow, ball) <= choices.otherSideReach);
}
