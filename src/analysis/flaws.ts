// The flaws that an analysis looks for, each as the lapses that show it. `npm run flaws` tests the figures.
import { Obstacle, Wing } from '../game/measures/counts.ts';
import { BallArea, Seen, Waste } from '../game/measures/lapses.ts';

/** One kind of lapse. Its words hold for every case that is counted, so they are true of any moment. */
export interface Sign {
  readonly lapse: number;
  readonly occasions: number;
  /** The share of its occasions that sound teams stay under. */
  readonly usual: number;
  /** What lapsing on every occasion would add to the log-odds of losing a point. */
  readonly weight: number;
  /** It comes of how the whole team stands, so no one player is blamed. */
  readonly isCollective?: boolean;
  /** It is the outcome of a contest, so only doing worse than the opponent counts. */
  readonly isContest?: boolean;
  /** Where the ball is, for a lapse that counts only so far as the player does better elsewhere. */
  readonly area?: BallArea;
  /** The verb for one player and for several, and the rest of the clause. */
  readonly does: readonly [string, string, string];
  /** What the share is of. */
  readonly of: string;
}

function wasted(
  waste: Waste,
  [one, several, rest]: Sign['does'],
  usual: [number, number],
  scale = 1,
): Sign[] {
  const when =
    waste === Waste.Blocked + Obstacle.Edge || waste < Waste.Blocked ? ' when far from the ball' : '';
  return [
    {
      lapse: Seen.WastedChases + waste,
      occasions: Seen.Chases,
      usual: usual[0],
      weight: 14 * scale,
      does: [one, several, `${rest} when nearest of the four to the ball`],
      of: 'such turns',
    },
    {
      lapse: Seen.WastedSupport + waste,
      occasions: Seen.Turns,
      usual: usual[1],
      weight: (when ? 12 : 7) * scale,
      does: [one, several, `${rest}${when}`],
      of: 'all turns',
    },
  ];
}

const blockedBy = (obstacle: Obstacle, what: string, usual: [number, number], scale = 1) =>
  wasted(Waste.Blocked + obstacle, ['walks', 'walk', `into ${what}`], usual, scale);

const neglected = (area: BallArea, where: string): Sign => ({
  lapse: Seen.WastedChasesIn + area,
  occasions: Seen.ChasesIn + area,
  usual: 0.1,
  weight: 18,
  area,
  does: ['does', 'do', `not go to the ball ${where}, though nearest of the four`],
  of: 'such turns',
});

const open = (wing: Wing, where: string): Sign[] => [
  neglected(wing as number, where),
  {
    lapse: Seen.Uncovered + wing,
    occasions: Seen.TurnsOnWing + wing,
    usual: 0.08,
    weight: 12,
    isCollective: true,
    area: wing as number,
    does: ['leaves', 'leave', `the ball ${where} with nobody within three steps`],
    of: 'the time that it is there',
  },
];

const missedKick = (lapse: Seen, usual: number, weight: number, does: Sign['does']): Sign => ({
  lapse,
  occasions: Seen.Shots,
  usual,
  weight,
  does,
  of: 'such chances',
});

const backwards = (lapse: Seen, one: string, several: string): Sign => ({
  lapse,
  occasions: Seen.Ground,
  usual: 0.02,
  weight: 12,
  does: [one, several, "the ball the wrong way, towards the team's own goal"],
  of: 'all ground moved by a touch',
});

const stuckOn = (obstacle: Obstacle, what: string, usual: number, weight: number): Sign => ({
  lapse: Seen.Stuck + obstacle,
  occasions: Seen.Tries,
  usual,
  weight,
  does: ['plays', 'play', `the ball into ${what}, so that it is stuck`],
  of: 'all tries to move it',
});

const placed = (lapse: Seen, usual: number, weight: number, does: Sign['does']): Sign => ({
  lapse,
  occasions: Seen.Turns,
  usual,
  weight,
  does,
  of: 'the time',
});

export const FLAWS = {
  idle: wasted(Waste.Stayed, ['stands', 'stand', 'still'], [0.05, 0.02]),
  wandering: wasted(Waste.Strayed, ['walks', 'walk', 'the wrong way'], [0.12, 0.02], 1.6),
  'empty-kicks': wasted(Waste.EmptyKick, ['kicks', 'kick', 'at nothing'], [0.01, 0.01]),
  'blocked-by-teammates': blockedBy(Obstacle.Teammate, 'a teammate', [0.02, 0.02]),
  'blocked-by-opponents': blockedBy(Obstacle.Opponent, 'an opponent', [0.05, 0.03], 0.5),
  'blocked-by-edge': blockedBy(Obstacle.Edge, 'the edge of the field', [0.01, 0.01]),
  'north-wing': open(Wing.North, 'on the north wing (low y)'),
  'south-wing': open(Wing.South, 'on the south wing (high y)'),
  'own-third': [neglected(BallArea.OwnThird, "in the team's own third (high x)")],
  'opponents-half': [neglected(BallArea.OpponentsHalf, "in the opponent's half (low x)")],
  upfield: [
    placed(Seen.Upfield, 0.1, 14, ['is', 'are', "out of play, far ahead of the ball in the opponent's half"]),
  ],
  'hanging-back': [
    placed(Seen.HangingBack, 0.1, 18, ['hangs', 'hang', 'back out of play, far behind the ball']),
  ],
  bunching: [
    {
      ...placed(Seen.Bunched, 0.25, 4.5, ['bunches', 'bunch', 'up, with three or more in one crowd']),
      isCollective: true,
    },
  ],
  undefended: [
    {
      ...placed(Seen.Undefended, 0.25, 5, [
        'is',
        'are',
        'ahead of the ball while at most one defends behind it',
      ]),
      isCollective: true,
    },
  ],
  'missed-kicks': [
    missedKick(Seen.ShotsLeft, 0.2, 9, ['does', 'do', 'not kick when behind the ball and able to']),
    missedKick(Seen.ShotsPushed, 0.85, 14, [
      'pushes',
      'push',
      'the ball one square where it could be kicked',
    ]),
  ],
  backwards: [
    backwards(Seen.GroundKickedBack, 'kicks', 'kick'),
    backwards(Seen.GroundPushedBack, 'pushes', 'push'),
  ],
  sideways: [
    {
      lapse: Seen.KicksSideways,
      occasions: Seen.Kicks,
      usual: 0.3,
      weight: 14,
      does: ['kicks', 'kick', 'the ball sideways, which gains no ground'],
      of: 'all kicks',
    },
  ],
  stuck: [
    stuckOn(Obstacle.Teammate, 'a teammate', 0.05, 3),
    stuckOn(Obstacle.Opponent, 'an opponent', 0.4, 1),
    stuckOn(Obstacle.Edge, 'a sideline', 0.05, 2),
  ],
  turnovers: [
    {
      lapse: Seen.Turnovers,
      occasions: Seen.Touches,
      usual: 0.4,
      weight: 1,
      isContest: true,
      isCollective: true,
      does: ['gives', 'give', "the ball away, so that the next touch is the opponent's"],
      of: 'all touches',
    },
  ],
  'lost-races': [
    {
      lapse: Seen.RacesLost,
      occasions: Seen.Races,
      usual: 0.55,
      weight: 2,
      isContest: true,
      isCollective: true,
      does: ['is', 'are', 'second to a loose ball'],
      of: 'the races to one',
    },
  ],
} satisfies Record<string, readonly Sign[]>;

export type FlawKind = keyof typeof FLAWS;
