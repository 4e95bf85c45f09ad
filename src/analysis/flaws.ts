// The flaws that an analysis looks for: when a team has one, what it costs, and how that is put.
import { Count, Obstacle, Wing } from '../game/measures/counts.ts';
import { count, figure, wholePercent as percent } from '../terminal/wording.ts';
import { allObstacles, ratio, type TeamStats } from './stats.ts';

export interface Evidence {
  readonly own: TeamStats;
  readonly other: TeamStats;
  readonly games: number;
}

export interface Diagnosis {
  /** An estimate of the ground that the flaw cost in all the games, in squares. */
  readonly ground: number;
  readonly text: string;
  /** The count whose examples show it. */
  readonly shownBy: number;
}

/** Gives nothing if the team does not have the flaw. */
type Check = (evidence: Evidence) => Diagnosis | undefined;

/** A share of fewer cases than this may be chance. */
const FEWEST_CASES = 20;

const isAtLeast = (part: number, whole: number, share: number) =>
  whole >= FEWEST_CASES && part >= share * whole;

/** A team that wastes a share of its turns is charged that share of the ground that it concedes. */
const costOfTurns = (turns: number, own: TeamStats) => ratio(turns, own.turns) * own.groundConceded.total;

const bunching: Check = ({ own, other }) => {
  if (own.bunching < 0.5 || own.touches < FEWEST_CASES) return undefined;
  return {
    // Three players do the work of one, so half of the team is missing.
    ground: own.groundConceded.whileBunched / 2,
    text: `The players bunch up, as when all chase the ball: three or more are in one crowd ${percent(own.bunching)} of the time (the opponent: ${percent(other.bunching)}). One kick gets past them all.`,
    shownBy: Count.Bunched,
  };
};

const backwards: Check = ({ own, games }) => {
  const { kicks, pushes, touches, ownGoals } = own;
  const backward = kicks.backward + pushes.backward;
  const lost = kicks.groundLost + pushes.groundLost;
  const moved = lost + kicks.groundGained + pushes.groundGained;
  if (touches < FEWEST_CASES || !isAtLeast(lost, moved, 0.08)) return undefined;
  const [verb, part, whole, noun] =
    kicks.groundLost >= pushes.groundLost
      ? ['kicks', kicks.backward, kicks.backward + kicks.sideways + kicks.forward, 'kicks']
      : ['pushes', backward, touches, 'touches'];
  const scored = ownGoals > 0 ? `, and scored ${count(ownGoals, 'own goal')}` : '';
  return {
    // The ball goes that far back, where it could have gone as far forward.
    ground: 2 * lost,
    text: `The team ${verb} the ball towards its own goal: ${percent(part / whole)} of its ${noun} go backwards. That lost ${figure(lost / games)} squares a game${scored}.`,
    shownBy: Count.BackwardTouches,
  };
};

const OBSTACLES = [
  ['teammate', Obstacle.Teammate, 'teammates'],
  ['opponent', Obstacle.Opponent, 'opponents'],
  ['edge', Obstacle.Edge, 'the edge of the field'],
] as const;

function blockedBy([name, obstacle, words]: (typeof OBSTACLES)[number]): Check {
  return ({ own }) => {
    const blocked = own.blocked[name];
    if (!isAtLeast(blocked, own.turns, 0.05)) return undefined;
    const shares = own.players.map((player) => ratio(player.blocked[name], player.turns));
    const worst = Math.max(...shares);
    return {
      ground: 2 * costOfTurns(blocked, own),
      text: `The players walk into ${words}: ${percent(blocked / own.turns)} of all turns are wasted on such blocked steps. Player ${shares.indexOf(worst) + 1} does it most, on ${percent(worst)} of its turns.`,
      shownBy: Count.Blocked + obstacle,
    };
  };
}

const WINGS = [
  ['north', 'south', Wing.North, 'low'],
  ['south', 'north', Wing.South, 'high'],
] as const;

function neglected([name, oppositeName, wing, rows]: (typeof WINGS)[number]): Check {
  return ({ own, other }) => {
    const [here, opposite] = [own.wings[name], own.wings[oppositeName]];
    const touchRate = ({ touches, rounds }: typeof here) => ratio(touches, rounds);
    const touches = ratio(touchRate(here), touchRate(opposite));
    if (here.rounds < 5 * FEWEST_CASES || opposite.touches < FEWEST_CASES / 2) return undefined;
    // Touches alone swing with scrums and with the opponent's habits, so then the gap must be wider.
    const isLopsided = touches < (here.cover < 0.5 * opposite.cover ? 0.6 : 0.1);
    // A wing that the opponent ignores has no scrums, and so looks quiet too. It has the other name in their frame.
    const isGivenUp = here.touches < other.wings[oppositeName].touches || here.cover < 0.15;
    if (!isLopsided || !isGivenUp) return undefined;
    return {
      ground: 2 * here.groundConceded * (1 - touches),
      text: `The team ignores its ${name} wing (${rows} y): with the ball there, a player is near it ${percent(here.cover)} of the time, against ${percent(opposite.cover)} on the other wing. It made ${count(here.touches, 'touch', 'touches')} there, and ${figure(opposite.touches)} on the other.`,
      shownBy: Count.WingUncovered + wing,
    };
  };
}

const undefended: Check = ({ own, games }) => {
  const [withNobody] = own.behindBall;
  if (withNobody < Math.max(games, 5) || withNobody < 0.5 * own.conceded) return undefined;
  return {
    // One player there would be a quarter of the team.
    ground: own.groundConceded.withNobodyBehind / 4,
    text: `Nobody defends: for ${percent(withNobody / own.conceded)} of the ${count(own.conceded, 'goal')} conceded, no player was behind the ball at the last touch.`,
    shownBy: Count.Conceded,
  };
};

const groundPerTouch = ({ own, other }: Evidence) => ratio(own.groundConceded.total, other.touches);

const lostRaces: Check = (evidence) => {
  const { won, lost, nearer, lostWhenNearer } = evidence.own.races;
  if (!isAtLeast(lost, won + lost, 0.53)) return undefined;
  const isSlow = isAtLeast(lostWhenNearer, nearer, 0.25);
  const why = isSlow
    ? `It loses even ${percent(lostWhenNearer / nearer)} of those in which it starts nearer.`
    : `It starts nearer in only ${percent(nearer / (won + lost))}.`;
  return {
    // Other flaws lose races too, so only half of the races short of an even share are charged here.
    ground: ((lost - won) / 4) * groundPerTouch(evidence),
    text: `The team is second to a loose ball: it wins ${percent(won / (won + lost))} of ${count(won + lost, 'race')}. ${why}`,
    shownBy: isSlow ? Count.RacesLostWhenNearer : Count.RacesLost,
  };
};

const turnovers: Check = (evidence) => {
  const { own, other } = evidence;
  const [ours, theirs] = [ratio(own.turnovers, own.touches), ratio(other.turnovers, other.touches)];
  if (own.turnovers < FEWEST_CASES || ours < theirs + 0.05) return undefined;
  return {
    ground: (ours - theirs) * own.touches * groundPerTouch(evidence),
    text: `The team gives the ball away: ${percent(ours)} of its touches end in a turnover (the opponent: ${percent(theirs)}), and ${percent(own.turnoversInOwnThird / own.turnovers)} of those are in its own third.`,
    shownBy: Count.Turnovers,
  };
};

const stuck: Check = ({ own }) => {
  const failed = allObstacles(own.stuck);
  if (!isAtLeast(failed, failed + own.touches, 0.25)) return undefined;
  const [name, obstacle] = OBSTACLES.reduce((most, each) =>
    own.stuck[each[0]] > own.stuck[most[0]] ? each : most,
  );
  const what = { teammate: 'one of its own players', opponent: 'an opponent', edge: 'a sideline' }[name];
  return {
    ground: 2 * costOfTurns(failed, own),
    text: `The ball gets stuck: ${percent(failed / (failed + own.touches))} of the team's tries to move it fail, most often because ${what} is in its way.`,
    shownBy: Count.Stuck + obstacle,
  };
};

const emptyKicks: Check = ({ own }) => {
  if (!isAtLeast(own.emptyKicks, own.turns, 0.05)) return undefined;
  return {
    ground: 2 * costOfTurns(own.emptyKicks, own),
    text: `The players kick at nothing: ${percent(own.emptyKicks / own.turns)} of all turns are a KICK with no ball beside the player.`,
    shownBy: Count.EmptyKicks,
  };
};

export const FLAWS = {
  bunching,
  backwards,
  'blocked-by-teammates': blockedBy(OBSTACLES[0]),
  'blocked-by-opponents': blockedBy(OBSTACLES[1]),
  'blocked-by-edge': blockedBy(OBSTACLES[2]),
  'north-wing': neglected(WINGS[0]),
  'south-wing': neglected(WINGS[1]),
  undefended,
  'lost-races': lostRaces,
  turnovers,
  stuck,
  'empty-kicks': emptyKicks,
} satisfies Record<string, Check>;
