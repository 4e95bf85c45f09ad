// The draw of a Swiss tournament: who meets whom next. It knows nothing of games or files.

export type Pairing<Team> = readonly [Team, Team];

export interface Round<Team> {
  /** From 1. A make-up round has the number of the round that its teams lacked. */
  readonly number: number;
  readonly pairings: readonly Pairing<Team>[];
  readonly byes: readonly Team[];
}

/** The rounds beyond those that a knock-out would need. They sort the middle of the table. */
const EXTRA_ROUNDS = 5;
/** One exchange always does while teams have met fewer than half of the others. The rest serve small classes. */
const MOST_EXCHANGES = 3;

/** Up to half as many rounds as teams, there is always a draw with no repeat and one bye at most. */
export const usualRounds = (teams: number): number =>
  Math.min(Math.ceil(Math.log2(teams)) + EXTRA_ROUNDS, Math.ceil(teams / 2));

/** As many as a round robin takes. */
export const mostRounds = (teams: number): number => teams - 1 + (teams % 2);

export interface Form {
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
}

/** The order for a draw: by the share of games won, which starts at a half, and then by lot. */
export function drawOrder<Team>(
  teams: readonly Team[],
  formOf: (team: Team) => Form,
  lotOf: (team: Team) => number,
): Team[] {
  const shareOf = ({ wins, draws, losses }: Form) =>
    wins + draws + losses === 0 ? 0.5 : (wins + draws / 2) / (wins + draws + losses);
  return teams
    .map((team) => ({ team, share: shareOf(formOf(team)), lot: lotOf(team) }))
    .sort((a, b) => b.share - a.share || a.lot - b.lot)
    .map(({ team }) => team);
}

/** One round's draw as it is made. Teams are their places in the order. */
class Draw {
  readonly partners = new Map<number, number>();
  readonly #met: readonly ReadonlySet<number>[];

  constructor(met: readonly ReadonlySet<number>[]) {
    this.#met = met;
  }

  /** From the top down, gives each team the nearest of `opponents` that is free and that it has not met. */
  pairNearest(teams: readonly number[], opponents: readonly number[]): void {
    for (const team of teams) if (!this.partners.has(team)) this.#place(team, opponents, 0, []);
  }

  /** Pairs teams among themselves. Those left over take other teams' opponents, in as few exchanges as will do. */
  pairAmong(teams: readonly number[]): void {
    for (let exchanges = 0; exchanges <= MOST_EXCHANGES; exchanges++) {
      const free = teams.filter((team) => !this.partners.has(team));
      if (free.length < 2) return;
      for (const team of free) if (!this.partners.has(team)) this.#place(team, teams, exchanges, []);
    }
  }

  #haveMet(a: number, b: number): boolean {
    return this.#met[a].has(b) || this.#met[b].has(a);
  }

  #place(team: number, opponents: readonly number[], exchanges: number, moved: readonly number[]): boolean {
    const nearestFirst = opponents
      .filter((other) => other !== team && !this.#haveMet(team, other) && !moved.includes(other))
      .sort((a, b) => Math.abs(a - team) - Math.abs(b - team));
    const opponent = nearestFirst.find((other) => {
      const displaced = this.partners.get(other);
      if (displaced === undefined) return true;
      return exchanges > 0 && this.#place(displaced, opponents, exchanges - 1, [...moved, team, other]);
    });
    if (opponent !== undefined) this.partners.set(team, opponent).set(opponent, team);
    return opponent !== undefined;
  }
}

/** By place in the order. Pairings with a team that is not in it are forgotten. */
function historyOf<Team>(order: readonly Team[], drawn: readonly Round<Team>[]) {
  const places = new Map(order.map((team, place) => [team, place]));
  const met = order.map(() => new Set<number>());
  const byes = order.map(() => 0);
  for (const round of drawn) {
    for (const pairing of round.pairings) {
      const [a, b] = pairing.map((team) => places.get(team));
      if (a === undefined || b === undefined) continue;
      met[a].add(b);
      met[b].add(a);
    }
    for (const place of round.byes.map((team) => places.get(team))) if (place !== undefined) byes[place]++;
  }
  return { met, byes };
}

/**
 * The round to play after those drawn, or nothing once every team has had `rounds` pairings or byes.
 * `order` holds the teams that may be drawn, the best first.
 */
export function nextRound<Team>(
  order: readonly Team[],
  drawn: readonly Round<Team>[],
  rounds: number,
): Round<Team> | undefined {
  const { met, byes } = historyOf(order, drawn);
  const had = order.map((_, place) => met[place].size + byes[place]);
  const number = Math.min(...had) + 1;
  if (order.length < 2 || number > Math.min(rounds, mostRounds(order.length))) return undefined;

  const places = [...order.keys()];
  const due = places.filter((place) => had[place] < number);
  const ahead = places.filter((place) => had[place] >= number);
  // A bye is a pairing with a last place, which those that have had more byes than others have met.
  const bye = order.length;
  const fewestByes = Math.min(...due.map((place) => byes[place]));
  const draw = new Draw([...met, new Set(due.filter((place) => byes[place] > fewestByes))]);
  // Latecomers that met only each other could not be rated against the rest.
  if (drawn.some((round) => round.number >= number)) draw.pairNearest(due, ahead);
  const unpaired = due.filter((place) => !draw.partners.has(place));
  draw.pairAmong(unpaired.length % 2 === 1 ? [bye, ...unpaired] : unpaired);

  return {
    number,
    pairings: [...draw.partners]
      .filter(([a, b]) => a < b && b !== bye)
      .sort(([a], [b]) => a - b)
      .map(([a, b]) => [order[a], order[b]]),
    byes: due.filter((place) => (draw.partners.get(place) ?? bye) === bye).map((place) => order[place]),
  };
}

/** How many pairings the rounds to come will have. Results decide who meets whom, but seldom how many do. */
export function pairingsToBeDrawn<Team>(
  teams: readonly Team[],
  drawn: readonly Round<Team>[],
  rounds: number,
): number {
  const all = [...drawn];
  for (let round = nextRound(teams, all, rounds); round; round = nextRound(teams, all, rounds))
    all.push(round);
  return all.slice(drawn.length).flatMap(({ pairings }) => pairings).length;
}
