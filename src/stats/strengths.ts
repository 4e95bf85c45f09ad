// The Bradley-Terry fit. Strengths are in logits, teams are numbered from 0, and the work grows with the
// number of pairs that have met, so that it serves a league's thousands of versions too.

/** Each team is given this many drawn games against an imagined team of middling strength. */
const PRIOR_GAMES = 1;
const LONGEST_STEP = 1;
const MOST_STEPS = 500;

/** The games between two teams. A draw is half a win. */
export interface Meeting {
  readonly a: number;
  readonly b: number;
  games: number;
  winsOfA: number;
}

export const winChance = (lead: number): number => 1 / (1 + Math.exp(-lead));

export function dot(left: Float64Array, right: Float64Array): number {
  let total = 0;
  for (let index = 0; index < left.length; index++) total += left[index] * right[index];
  return total;
}

/** The slope of the log-likelihood at some strengths, and the Fisher information there. */
export class Likelihood {
  readonly slope: Float64Array;
  readonly #diagonal: Float64Array;
  /** For each meeting, its two teams and what it tells of the gap between them. */
  readonly #teams: Int32Array;
  readonly #weights: Float64Array;

  constructor(strengths: Float64Array, meetings: readonly Meeting[]) {
    this.slope = strengths.map((own) => PRIOR_GAMES * (0.5 - winChance(own)));
    this.#diagonal = strengths.map((own) => PRIOR_GAMES * winChance(own) * winChance(-own));
    this.#teams = new Int32Array(2 * meetings.length);
    this.#weights = new Float64Array(meetings.length);
    meetings.forEach(({ a, b, games, winsOfA }, index) => {
      const chance = winChance(strengths[a] - strengths[b]);
      const weight = games * chance * (1 - chance);
      this.slope[a] += winsOfA - games * chance;
      this.slope[b] -= winsOfA - games * chance;
      this.#diagonal[a] += weight;
      this.#diagonal[b] += weight;
      this.#teams[2 * index] = a;
      this.#teams[2 * index + 1] = b;
      this.#weights[index] = weight;
    });
  }

  /** The inverse of the information times `target`, by conjugate gradients, to a relative `tolerance`. */
  solve(target: Float64Array, tolerance: number): Float64Array {
    const solution = new Float64Array(target.length);
    const residual = target.slice();
    const scaled = () => residual.map((value, team) => value / this.#diagonal[team]);
    let direction = scaled();
    let error = dot(residual, direction);
    for (const enough = error * tolerance ** 2; error > enough; ) {
      const product = this.#times(direction);
      const length = error / dot(direction, product);
      for (let team = 0; team < solution.length; team++) {
        solution[team] += length * direction[team];
        residual[team] -= length * product[team];
      }
      const [downhill, before] = [scaled(), error];
      error = dot(residual, downhill);
      direction = direction.map((value, team) => downhill[team] + (error / before) * value);
    }
    return solution;
  }

  /** Of each team's strength beside its opponents'. A meeting tells less when the opponent has had few others. */
  localVariances(): Float64Array {
    const information = this.#diagonal.slice();
    this.#weights.forEach((weight, index) => {
      const [a, b] = [this.#teams[2 * index], this.#teams[2 * index + 1]];
      information[a] -= weight ** 2 / this.#diagonal[b];
      information[b] -= weight ** 2 / this.#diagonal[a];
    });
    return information.map((value) => 1 / value);
  }

  #times(vector: Float64Array): Float64Array {
    const [teams, weights] = [this.#teams, this.#weights];
    const product = vector.map((value, team) => value * this.#diagonal[team]);
    for (let index = 0; index < weights.length; index++) {
      const a = teams[2 * index];
      const b = teams[2 * index + 1];
      product[a] -= weights[index] * vector[b];
      product[b] -= weights[index] * vector[a];
    }
    return product;
  }
}

/** Moves `strengths` to the likeliest, by Newton's method, ending with a step within `tolerance`. */
export function fitStrengths(
  strengths: Float64Array,
  meetings: readonly Meeting[],
  tolerance: number,
): Likelihood {
  for (let steps = 1; ; steps++) {
    const likelihood = new Likelihood(strengths, meetings);
    const step = likelihood.solve(likelihood.slope, tolerance);
    const longest = step.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const damping = Math.min(1, LONGEST_STEP / longest);
    for (let team = 0; team < step.length; team++) strengths[team] += damping * step[team];
    if (longest <= tolerance || steps === MOST_STEPS) return likelihood;
  }
}
