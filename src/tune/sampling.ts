// Draws the values to try next. A parameter that has no axis keeps its starting value.
import type { Chance } from '../game/chance.ts';
import type { ParamValue, ParamValues } from '../game/team.ts';
import type { Axis } from './axis.ts';

/** For first guesses near the start: the standard deviation on an axis, and the chance of another choice. */
const NEAR_START = { spread: 0.2, otherChoice: 0.6 };
/** With this many parameters besides one, half of the first guesses are near the start. With more, few far ones are any good. */
const PARAMS_FOR_HALF_NEAR = 4;
/** For a value that comes from a parent: the chance that it moves, and how far as a share of the parents' spread. */
const MOVE = { chance: 0.5, shareOfSpread: 0.5, leastSpread: 0.04 };
/** The chance that a child's choice is drawn afresh. It is less when there are more parameters. */
const FRESH_CHOICES = 0.4;

const mean = (numbers: readonly number[]) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;

export class Sampler {
  readonly #axes: ReadonlyMap<string, Axis>;
  readonly #start: ParamValues;
  readonly #chance: Chance;

  constructor(axes: ReadonlyMap<string, Axis>, start: ParamValues, chance: Chance) {
    this.#axes = axes;
    this.#start = start;
    this.#chance = chance;
  }

  /** Some near the start, and the rest a Latin hypercube, which covers every axis evenly. */
  firstGuesses(count: number): ParamValues[] {
    const near = Math.floor((count * (this.#axes.size - 1)) / (this.#axes.size - 1 + PARAMS_FOR_HALF_NEAR));
    const nearStart = this.#draw(near, (axis, name) => () => {
      const start = this.#start[name];
      if (axis.isOrdered) return this.#moved(axis, start, NEAR_START.spread);
      return this.#chance.next() < NEAR_START.otherChoice ? axis.valueAt(this.#chance.next()) : start;
    });
    const everywhere = this.#draw(count - near, (axis) => {
      const parts = Array.from({ length: count - near }, (_, part) => part);
      return () => {
        const [part] = parts.splice(this.#chance.below(parts.length), 1);
        return axis.valueAt((part + this.#chance.next()) / (count - near));
      };
    });
    return [...nearStart, ...everywhere];
  }

  /** Each value of a child comes from one of the parents, and may then change. */
  children(parents: readonly ParamValues[], count: number): ParamValues[] {
    const freshChoice = FRESH_CHOICES / Math.sqrt(this.#axes.size);
    return this.#draw(count, (axis, name) => {
      const positions = parents.map((parent) => axis.positionOf(parent[name]));
      const middle = mean(positions);
      const deviation = Math.sqrt(mean(positions.map((position) => (position - middle) ** 2)));
      const spread = Math.max(MOVE.shareOfSpread * deviation, MOVE.leastSpread, 0.7 / axis.size);
      return () => {
        const inherited = parents[this.#chance.below(parents.length)][name];
        const draw = this.#chance.next();
        if (axis.isOrdered) return draw < MOVE.chance ? this.#moved(axis, inherited, spread) : inherited;
        return draw < freshChoice ? axis.valueAt(this.#chance.next()) : inherited;
      };
    });
  }

  /** The mean of each range, and the commonest of each list of choices. */
  centreOf(group: readonly ParamValues[]): ParamValues {
    const [centre] = this.#draw(1, (axis, name) => () => {
      const values = group.map((member) => member[name]);
      if (axis.isOrdered) return axis.valueAt(mean(values.map(axis.positionOf)));
      const countOf = (value: ParamValue) => values.filter((other) => other === value).length;
      return [...new Set(values)].sort((one, other) => countOf(other) - countOf(one))[0];
    });
    return centre;
  }

  #draw(count: number, drawerFor: (axis: Axis, name: string) => () => ParamValue): ParamValues[] {
    const drawers = Array.from(this.#axes, ([name, axis]) => [name, drawerFor(axis, name)] as const);
    return Array.from({ length: count }, () => ({
      ...this.#start,
      ...Object.fromEntries(drawers.map(([name, draw]) => [name, draw()])),
    }));
  }

  /** Three uniform draws are near enough to a normal one and, unlike a logarithm, the same on every machine. */
  #moved(axis: Axis, value: ParamValue, spread: number): ParamValue {
    const normal = 2 * (this.#chance.next() + this.#chance.next() + this.#chance.next()) - 3;
    return axis.valueAt(axis.positionOf(value) + spread * normal);
  }
}
