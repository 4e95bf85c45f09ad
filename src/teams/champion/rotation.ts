// Which network plays a point. Any one of them has weaknesses that an opponent can learn, but they have different
// ones. So the first is drawn at random, and after that the one that has done best in this game plays.

export interface Rotation<Member> {
  readonly current: Member;
  /** Adds a point won or lost to the current member's record, and chooses again. */
  record(outcome: 1 | -1): void;
}

export function createRotation<Member>(members: readonly Member[], random: () => number): Rotation<Member> {
  /** Each member's points won, less those lost. */
  const leads = members.map(() => 0);

  function choose(): number {
    const longest = Math.max(...leads);
    const best = [...leads.keys()].filter((index) => leads[index] === longest);
    return best.length === 1 ? best[0] : best[Math.floor(random() * best.length)];
  }

  let chosen = choose();
  return {
    get current() {
      return members[chosen];
    },
    record(outcome) {
      leads[chosen] += outcome;
      chosen = choose();
    },
  };
}
