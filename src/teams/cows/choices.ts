// Everything that the coaches' text leaves open. Nothing else about the Cows is tuned.
import type { Rules } from 'gridsoccer';

/** Which way a player stands off the ball's row. */
export type Flank = 'middle' | 'own side' | 'wing';

/** Said for a ball to the north; the mirror image is played for a ball to the south. */
export type LastCase = 'E' | 'NW' | 'W' | 'SE' | 'STAY' | 'KICK';

export interface Choices {
  /** The lead "tries to always stay east" of the ball: by this many squares, and this many rows aside. */
  readonly leadBack: number;
  readonly leadAside: number;
  readonly leadFlank: Flank;

  /** The flanker stays "a little back and to the side of the front player". */
  readonly flankerBack: number;
  readonly flankerAside: number;
  readonly flankerFlank: Flank;

  /** The defender hovers "just about kick distance behind the ball", on a row that the text does not give. */
  readonly defenderBack: number;
  readonly defenderAside: number;
  readonly defenderFlank: Flank;
  /** Its territory is "the last part of the east end of the field": this many columns. */
  readonly territory: number;

  /** The goalie stays back "about one and a half times kick distance", on a row that the text does not give. */
  readonly goalieBack: number;
  readonly goalieAside: number;
  readonly goalieFlank: Flank;

  /** A ball to the NW or SW is kicked, unless it is within this many rows of the sideline it would head for. */
  readonly wastedKickRows: number;
  /** "Near a wall" is within this many rows of a sideline. */
  readonly nearWallRows: number;
  /** "The team is on the other side of the ball" if a teammate is east of it and within this many squares. */
  readonly otherSideReach: number;
  /** The ball is N, an opponent is NE, and no player is E. */
  readonly pastOpponent: LastCase;
  /** The ball is N, a teammate is NE, and no player is E. */
  readonly pastTeammate: LastCase;
  /** The ball is E and nothing is SW: step round it on this side, or stay in its way. */
  readonly roundBall: 'middle' | 'wing' | 'stay';
}

const TRIAL: Choices = {
  leadBack: 1,
  leadAside: 0,
  leadFlank: 'own side',
  flankerBack: 1,
  flankerAside: 1,
  flankerFlank: 'middle',
  defenderBack: 8,
  defenderAside: 2,
  defenderFlank: 'middle',
  territory: 10,
  goalieBack: 14,
  goalieAside: 8,
  goalieFlank: 'own side',
  wastedKickRows: 2,
  nearWallRows: 2,
  otherSideReach: 2,
  pastOpponent: 'E',
  pastTeammate: 'E',
  roundBall: 'middle',
};

export const CHOICES: Readonly<Record<Rules, Choices>> = { tcl: TRIAL, classic: TRIAL };
