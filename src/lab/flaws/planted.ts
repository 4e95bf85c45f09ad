// Ways to break any team, each with the findings that would name it.
import type { Finding } from '../../analysis/tally.ts';
import type { Action, Direction } from '../../game/directions.ts';
import type { PlayerNumber, Setup, Square, Team, View } from '../../game/team.ts';
import { adjacentBall, ballTracker, DIRECTIONS, distance, dx, dy, walkTo } from '../../kit/index.ts';

interface TurnToSpoil extends Pick<Setup, 'field' | 'random'> {
  readonly view: View;
  readonly ball: Square;
  readonly beside: Direction | undefined;
  /** What the sound team would do. */
  readonly action: Action;
}

export interface PlantedFlaw {
  readonly kind: Finding['kind'];
  /** Without it, all four have the flaw. */
  readonly player?: PlayerNumber;
  /** The answer to give in place of the sound one, if any. */
  spoil(turn: TurnToSpoil): Action | false | undefined;
}

export function withFlaw(team: Team, { player, spoil }: PlantedFlaw): Team {
  return {
    name: team.name,
    create(setup) {
      const sound = team.create(setup);
      const tracker = ballTracker(setup);
      const { field, random } = setup;
      return {
        pointStart: () => sound.pointStart?.(),
        act(view) {
          const action = sound.act(view);
          const ball = tracker.locate(view);
          if (player && view.player !== player) return action;
          return spoil({ view, ball, beside: adjacentBall(view), action, field, random }) || action;
        },
      };
    },
  };
}

const isStep = (action: Action): action is Direction => action !== 'KICK' && action !== 'STAY';
const neighbour = (view: View, occupant: string) => DIRECTIONS.find((way) => view.around[way] === occupant);

/** The findings' thresholds and weights were chosen on these. */
export const TUNED_ON: Record<string, PlantedFlaw> = {
  'stands still': { kind: 'idle', player: 3, spoil: () => 'STAY' },
  'stands still on a wing': { kind: 'idle', player: 1, spoil: () => 'STAY' },
  'moves at half speed': { kind: 'idle', player: 2, spoil: ({ view }) => view.tick % 16 < 8 && 'STAY' },
  'always kicks': { kind: 'empty-kicks', player: 4, spoil: () => 'KICK' },
  'steps aside for a kick': {
    kind: 'missed-kicks',
    player: 3,
    spoil: ({ action }) => action === 'KICK' && 'E',
  },
  'mixes up north and south': {
    kind: 'blocked-by-edge',
    player: 2,
    spoil: ({ action }) =>
      isStep(action) && DIRECTIONS.find((way) => dx(way) === dx(action) && dy(way) === -dy(action)),
  },
  'all but one wait too deep': {
    kind: 'hanging-back',
    spoil: ({ view, ball, field }) =>
      view.player !== 2 &&
      distance(view, ball) > 5 &&
      walkTo(view, { x: Math.min(ball.x + 28, field.width - 2), y: ball.y + 3 * view.player - 8 }),
  },
  'all hesitate': { kind: 'idle', spoil: ({ beside, random }) => !beside && random() < 0.3 && 'STAY' },
  'never kicks': { kind: 'missed-kicks', player: 2, spoil: ({ action }) => action === 'KICK' && 'STAY' },
  'only pushes': {
    kind: 'missed-kicks',
    player: 3,
    spoil: ({ action, beside }) => action === 'KICK' && beside,
  },
  'all only push': { kind: 'missed-kicks', spoil: ({ action, beside }) => action === 'KICK' && beside },
  'kicks the wrong way': {
    kind: 'backwards',
    player: 2,
    spoil: ({ view, ball, beside }) =>
      beside && dx(beside) > 0
        ? 'KICK'
        : distance(view, ball) < 4 && walkTo(view, { x: ball.x - 1, y: ball.y }),
  },
  'kicks from any side': { kind: 'backwards', player: 3, spoil: ({ beside }) => beside && 'KICK' },
  'all kick sideways': {
    kind: 'sideways',
    spoil: ({ view, ball, beside, field }) =>
      beside &&
      (dx(beside) === 0
        ? 'KICK'
        : walkTo(view, { x: ball.x, y: ball.y + (2 * ball.y < field.height ? -1 : 1) })),
  },
  'all chase': {
    kind: 'bunching',
    spoil: ({ view, ball, beside }) => !beside && walkTo(view, { x: ball.x + 1, y: ball.y }),
  },
  'none enters the north': {
    kind: 'north-wing',
    spoil: ({ view, action, field }) => {
      if (3 * view.y < field.height - 3) return 'S';
      return (
        3 * view.y < field.height &&
        isStep(action) &&
        dy(action) < 0 &&
        (['W', 'STAY', 'E'] as const)[dx(action) + 1]
      );
    },
  },
  'all stop for a ball in the south': {
    kind: 'south-wing',
    spoil: ({ ball, field }) => 3 * ball.y > 2 * field.height && 'STAY',
  },
  'all stop in their own third': {
    kind: 'own-third',
    spoil: ({ ball, field }) => 3 * ball.x > 2 * field.width && 'STAY',
  },
  'none crosses the centre': {
    kind: 'opponents-half',
    spoil: ({ view, action, field }) =>
      2 * view.x < field.width - 4 && isStep(action) && dx(action) < 0 && 'STAY',
  },
  'all kick at nothing': {
    kind: 'empty-kicks',
    spoil: ({ beside, random }) => !beside && random() < 0.25 && 'KICK',
  },
  'walks at random': {
    kind: 'wandering',
    player: 4,
    spoil: ({ random }) => DIRECTIONS[Math.floor(8 * random())],
  },
  'waits at the far goal': {
    kind: 'upfield',
    player: 2,
    spoil: ({ view, beside }) => !beside && walkTo(view, { x: 12, y: 12 }),
  },
  'keeps goal': {
    kind: 'hanging-back',
    player: 4,
    spoil: ({ view, ball, beside, field }) => !beside && walkTo(view, { x: field.width - 3, y: ball.y }),
  },
  'all wait ahead of the ball': {
    kind: 'undefended',
    spoil: ({ view, ball }) =>
      distance(view, ball) > 3 &&
      view.player !== 2 &&
      walkTo(view, { x: Math.max(ball.x - 6, 2), y: ball.y + 4 * view.player - 10 }),
  },
  'walks into the sideline': { kind: 'blocked-by-edge', player: 1, spoil: () => 'N' },
  'all walk into teammates': {
    kind: 'blocked-by-teammates',
    spoil: ({ view, random }) => random() < 0.9 && neighbour(view, 'teammate'),
  },
};
