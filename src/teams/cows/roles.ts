// The four roles, dealt afresh each turn by distance to the ball, and where each one wants to be.
import type { Field, Square } from 'gridsoccer';
import { distance } from 'gridsoccer/kit';
import type { Choices, Flank } from './choices.ts';

/** Nearest to the ball first. */
export const ROLES = ['lead', 'flanker', 'defender', 'goalie'] as const;
export type Role = (typeof ROLES)[number];

/** Steps to the ball. Ties go to the player on the straighter line, and then to the lower number. */
function remoteness(herd: readonly Square[], index: number, ball: Square): number {
  const across = Math.abs(herd[index].x - ball.x);
  const along = Math.abs(herd[index].y - ball.y);
  return Math.max(across, along) * 1024 + Math.min(across, along) * 4 + index;
}

export function roleOf(herd: readonly Square[], index: number, ball: Square): Role {
  const own = remoteness(herd, index, ball);
  let nearer = 0;
  for (let other = 0; other < 4; other++) if (remoteness(herd, other, ball) < own) nearer++;
  return ROLES[nearer];
}

function leadOf(herd: readonly Square[], ball: Square): Square {
  let lead = 0;
  for (let other = 1; other < 4; other++)
    if (remoteness(herd, other, ball) < remoteness(herd, lead, ball)) lead = other;
  return herd[lead];
}

/** Returns a function that says which square a player should make for. Its answer holds until the next call. */
export function postings({ width, height, kickDistance }: Field, choices: Choices) {
  const post = { x: 0, y: 0 };

  function behind(mark: Square, me: Square, back: number, aside: number, flank: Flank): Square {
    const towardsMiddle = 2 * mark.y < height - 1 ? 1 : -1;
    let side = flank === 'wing' ? -towardsMiddle : towardsMiddle;
    if (flank === 'own side' && me.y !== mark.y) side = me.y > mark.y ? 1 : -1;
    post.x = Math.min(mark.x + back, width - 2);
    post.y = Math.min(Math.max(mark.y + side * aside, 1), height - 2);
    return post;
  }

  return (herd: readonly Square[], index: number, ball: Square): Square => {
    const me = herd[index];
    switch (roleOf(herd, index, ball)) {
      case 'lead':
        return behind(ball, me, choices.leadBack, choices.leadAside, choices.leadFlank);
      case 'flanker':
        if (distance(me, ball) > kickDistance / 2) return ball;
        return behind(
          leadOf(herd, ball),
          me,
          choices.flankerBack,
          choices.flankerAside,
          choices.flankerFlank,
        );
      case 'defender':
        if (ball.x >= width - choices.territory) return ball;
        return behind(ball, me, choices.defenderBack, choices.defenderAside, choices.defenderFlank);
      case 'goalie':
        if (ball.x >= width * 0.75) return ball;
        return behind(ball, me, choices.goalieBack, choices.goalieAside, choices.goalieFlank);
    }
  };
}
