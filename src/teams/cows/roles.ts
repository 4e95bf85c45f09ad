// The four roles, dealt afresh each turn by distance to the ball, and where each one wants to be.
import type { Field, Square } from 'gridsoccer';
import { distance } from 'gridsoccer/kit';
import type { Choices, Station } from './choices.ts';

/** Nearest to the ball first. */
export const ROLES = ['lead', 'flanker', 'defender', 'goalie'] as const;
export type Role = (typeof ROLES)[number];

/** Steps to the ball. A tie goes to the player on the straighter line to it. */
function remoteness(cow: Square, ball: Square): number {
  const across = Math.abs(cow.x - ball.x);
  const along = Math.abs(cow.y - ball.y);
  return across > along ? across * 128 + along : along * 128 + across;
}

export class Formation {
  /** The players in the order of `ROLES`. */
  readonly #ranked: Square[];
  readonly #herd: readonly Square[];
  readonly #field: Field;
  readonly #choices: Choices;
  readonly #post = { x: 0, y: 0 };

  /** `herd` is the four players' squares by number, which the caller keeps up to date. */
  constructor(herd: readonly Square[], field: Field, choices: Choices) {
    this.#ranked = [...herd];
    this.#herd = herd;
    this.#field = field;
    this.#choices = choices;
  }

  /** An insertion sort, so that of two players equally far the lower number comes first. */
  dealRoles(ball: Square): void {
    const ranked = this.#ranked;
    for (let dealt = 0; dealt < 4; dealt++) {
      const cow = this.#herd[dealt];
      const own = remoteness(cow, ball);
      let rank = dealt;
      for (; rank > 0 && remoteness(ranked[rank - 1], ball) > own; rank--) ranked[rank] = ranked[rank - 1];
      ranked[rank] = cow;
    }
  }

  roleOf(cow: Square): Role {
    return ROLES[this.#ranked.indexOf(cow)];
  }

  /** The square that one of the herd should make for. The answer holds until the next call. */
  postOf(cow: Square, ball: Square): Square {
    const { width, kickDistance } = this.#field;
    const choices = this.#choices;
    const ranked = this.#ranked;
    switch (this.roleOf(cow)) {
      case 'lead':
        return this.#onField(ball.x + 1, ball.y);
      case 'flanker':
        return distance(cow, ball) > kickDistance / 2 ? ball : this.#flank(cow, ranked[0]);
      case 'defender':
        return ball.x >= width - choices.territory
          ? ball
          : this.#hover(cow, ranked[3], ball, choices.defender);
      case 'goalie':
        return ball.x >= width * 0.75 ? ball : this.#hover(cow, ranked[2], ball, choices.goalie);
    }
  }

  #flank(cow: Square, lead: Square): Square {
    const { flankerBack, flankerAside, flankerSide } = this.#choices;
    const middle = Math.sign(this.#rowsToMiddle(lead)) || 1;
    let side = flankerSide === 'wing' ? -middle : middle;
    if (flankerSide === 'own side' && cow.y !== lead.y) side = Math.sign(cow.y - lead.y);
    return this.#onField(lead.x + flankerBack, lead.y + side * flankerAside);
  }

  /** The two part, because a defence in one row never meets a diagonal kick. */
  #hover(cow: Square, partner: Square, ball: Square, { back, pull, aside }: Station): Square {
    const toMiddle = this.#rowsToMiddle(ball);
    const side = Math.sign(cow.y - partner.y) || Math.sign(toMiddle) || 1;
    return this.#onField(ball.x + back, ball.y + Math.trunc(toMiddle * pull) + side * aside);
  }

  #rowsToMiddle({ y }: Square): number {
    return (this.#field.height >> 1) - y;
  }

  #onField(x: number, y: number): Square {
    const { width, height } = this.#field;
    // `| 0` keeps these small integers, which JavaScript stores without allocating.
    this.#post.x = Math.min(x, width - 2) | 0;
    this.#post.y = Math.min(Math.max(y, 1), height - 2) | 0;
    return this.#post;
  }
}
