/** The numbers behind the champion's judgement. Worth is in squares, and time in ticks. */
export interface Tactics {
  // What a position is worth.
  /** A goal, over and above the ground gained, and how much less a ball one kick from goal is. */
  readonly goal: number;
  readonly finish: number;
  /** Having the next kick. */
  readonly ourTempo: number;
  readonly theirTempo: number;
  /** The share of a goal that a ball is worth with no defender goal side of it. */
  readonly ourBreak: number;
  readonly theirBreak: number;
  /** How surely the rivals pick their best lane, from 0 to 1. */
  readonly cunning: number;
  /** Having the ball on the middle row and not by a sideline. */
  readonly centreWorth: number;
  /** Each round by which we win the last race of a plan, and by which they do. */
  readonly ourLeisure: number;
  readonly theirLeisure: number;
  /** The cost of a tick. */
  readonly haste: number;

  // The share of the time before a kick that is lost by not knowing where it will go.
  /** Before our first kick: by a rival who trails the ball, and by one who waits goal side of it. */
  readonly trailingLag: number;
  readonly waitingLag: number;
  /** By any rival, between our first kick and a later one. */
  readonly laterLag: number;
  /** By ours, before a kick of ours beyond the plan, and before a kick of theirs. */
  readonly ourLag: number;
  readonly coverLag: number;
  /** By the rivals, before a kick of their own. */
  readonly supportLag: number;

  // Races.
  /** The ticks of a start that we give ourselves. */
  readonly nerve: number;
  /** The lead that makes a race fairly safe, and how that grows with each tick until it is decided. */
  readonly doubt: number;
  readonly doubtGrowth: number;
  /** The chance in each tick that a rival whom we have not seen takes a ball at rest. */
  readonly lurking: number;
  /** The chance that a rival plays a ball that flies past it on its turn. */
  readonly interception: number;

  // Choosing a plan.
  /** When we stand over the ball, the lead that we keep, and the most rounds that we wait. */
  readonly waitMargin: number;
  readonly longestWait: number;
  /** The cost of counting on a teammate to play the ball in flight. */
  readonly volleyCost: number;
  /** What a push is worth beyond what the look-ahead sees, and how soon it must be to be thought of. */
  readonly pushWorth: number;
  readonly pushHorizon: number;
  /** How far a kick may turn out better than it promises. One that cannot be best even so is not tried. */
  readonly hope: number;
  /** The cost of a kick, and of a push, that gains no ground. */
  readonly squarePassCost: number;
  readonly squarePushCost: number;
  /** The worth of facing a rival across the ball, so that neither can kick. */
  readonly standOff: number;
  /** The worth of being first to the ball, whatever comes of it. */
  readonly eagerness: number;

  // Orders.
  /** How likely the plan must be to get so far for a player to run to a kick, and for the rest to move up. */
  readonly commitment: number;
  readonly safety: number;
  /** From how far a second player comes to break a stand-off. */
  readonly helpReach: number;
  /** The posts of one, two and three spare players: how far behind the ball, and how far to its side. */
  readonly loneBack: number;
  readonly pairBack: number;
  readonly pairAside: number;
  readonly wingBack: number;
  readonly wingAside: number;
  readonly centreBack: number;
  /** How much deeper the one of a pair stands who is nearer the middle row. */
  readonly pairStagger: number;
  /** How far a post straight behind the ball leans to the middle row, and to the rivals' front player. */
  readonly sweeperCentring: number;
  readonly shadowing: number;
  /** How far the posts come up when the danger is beyond the plan's first kick. */
  readonly followUp: number;
  /** How far posts lean to the middle row, from 0 to 1, and the rows that they keep from a sideline. */
  readonly centring: number;
  readonly touchline: number;
  /** How far a post comes up: for each square cut off a kick, for a sure ball, and for each square dribbled. */
  readonly shortPost: number;
  readonly stepUp: number;
  readonly meetDribble: number;

  // Rivals whom we cannot see.
  /** How near to the ball we suppose that they come. */
  readonly guessedGap: number;
  /** How far goal side of it we suppose that all but the nearest stay. */
  readonly guessedDepth: number;
  /** The chance of one on a given square: beside the ball, and in the way of a kick. */
  readonly unseenTouch: number;
  readonly unseenBlock: number;
}
