// Everything that the coaches' text leaves open. Nothing else about the Cows is tuned.
import type { Rules } from 'gridsoccer';

/** A side of something: towards the middle row, towards the nearer sideline, or where the player is. */
export type Flank = 'middle' | 'wing' | 'own side';

/** As played for a ball to the north. For a ball to the south, the mirror image is played. */
export type LastCase = 'E' | 'SE' | 'W' | 'NW' | 'STAY' | 'KICK';

/** Where one of the two defensive players waits. The text gives roughly how far back, and no row. */
export interface Station {
  /** Squares east of the ball. */
  readonly back: number;
  /** Its row starts from the ball's, moved this share of the way to the middle row… */
  readonly pull: number;
  /** …and is this many rows from there, on the side away from the other defensive player. */
  readonly aside: number;
}

export interface Choices {
  /** Towards a square, step diagonally until level with it, or keep to the straight line. */
  readonly stride: 'diagonal' | 'straight';

  /** The flanker stays "a little back and to the side of the front player". */
  readonly flankerBack: number;
  readonly flankerAside: number;
  readonly flankerSide: Flank;

  /** It hovers "just about kick distance behind the ball". */
  readonly defender: Station;
  /** The defender's territory is "the last part of the east end of the field": this many columns. */
  readonly territory: number;
  /** It stays back "about one and a half times kick distance". */
  readonly goalie: Station;

  /** A ball to the NW or SW is kicked, unless it is within this many rows of the sideline it would head for. */
  readonly wastedKickRows: number;
  /** The ball is N, an opponent is NE, and no player is E. */
  readonly pastOpponent: LastCase;
  /** The ball is N, a teammate is NE, and no player is E. */
  readonly pastTeammate: LastCase;
  /** "Near a wall" is within this many rows of a sideline. */
  readonly nearWallRows: number;
  /** "The team is on the other side of the ball" if a teammate is east of it and within this many squares. */
  readonly otherSideReach: number;
  /** The ball is E and nothing is SW: step round it on this side, or stay in its way. */
  readonly roundBall: 'middle' | 'wing' | 'stay';
}

/** Found by search, as docs/cows.md tells. A change here changes every seed's game, so these are settled. */
export const CHOICES: Readonly<Record<Rules, Choices>> = {
  tcl: {
    stride: 'straight',
    flankerBack: 1,
    flankerAside: 2,
    flankerSide: 'middle',
    defender: { back: 10, pull: 0.25, aside: 4 },
    territory: 10,
    goalie: { back: 14, pull: 0.25, aside: 4 },
    wastedKickRows: 2,
    pastOpponent: 'NW',
    pastTeammate: 'E',
    nearWallRows: 2,
    otherSideReach: 2,
    roundBall: 'wing',
  },
  classic: {
    stride: 'diagonal',
    flankerBack: 1,
    flankerAside: 2,
    flankerSide: 'own side',
    defender: { back: 9, pull: 0.5, aside: 5 },
    territory: 20,
    goalie: { back: 14, pull: 0.25, aside: 4 },
    wastedKickRows: 1,
    pastOpponent: 'STAY',
    pastTeammate: 'NW',
    nearWallRows: 2,
    otherSideReach: 2,
    roundBall: 'middle',
  },
};
