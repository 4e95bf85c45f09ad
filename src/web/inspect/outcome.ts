import type { GameSettings } from '../../game/game-settings.ts';
import type { Moment } from '../../game/playback.ts';
import { isBenched } from '../../game/scenario.ts';
import type { Step } from '../../game/step.ts';
import { adjacentBall } from '../../kit/walking.ts';

const OBSTACLES = { teammate: 'a teammate', opponent: 'an opponent', edge: 'the edge of the field' };

function whatThePlayerDid({ view, action }: Moment, { outcome, blockedBy = 'edge' }: Step): string {
  const missed = action === 'KICK' && !adjacentBall(view);
  // Only under classic does such a kick move the player.
  const northward = missed ? 'No ball beside it, so the kick was a step to the real north. ' : '';
  switch (outcome) {
    case 'stay':
      return missed ? 'No ball beside it, so the kick did nothing.' : 'Stood still.';
    case 'move':
      return northward || `Stepped ${action}.`;
    case 'block':
      return `${northward}Blocked by ${OBSTACLES[blockedBy]}.`;
    case 'push':
      return `Pushed the ball ${action}.`;
    case 'kick':
      return `Kicked the ball ${view.ballDirection}.`;
    case 'stuck':
      return `The ball was blocked by ${OBSTACLES[blockedBy]}.`;
  }
}

/** What came of a player's answer, in its own frame. */
export function describeOutcome(moment: Moment, step: Step, { scenario }: GameSettings): string {
  const benched = isBenched(scenario, moment.position.turn);
  const ours = step.goal?.side === moment.position.turn.side;
  return [
    benched ? 'It is on the bench, so its answer does nothing.' : whatThePlayerDid(moment, step).trim(),
    step.jump && 'The ball jumped out of the scrum.',
    step.teleport && 'The ball teleported to the centre.',
    step.goal && (ours ? 'Goal!' : 'A goal for the opponents.'),
  ]
    .filter(Boolean)
    .join(' ');
}
