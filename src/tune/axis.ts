// A parameter as the search sees it: a position from 0 to 1, whatever its range or its choices.
import { hasChoices } from '../game/params.ts';
import type { Param, ParamValue, ParamValues, RangeParam } from '../game/team.ts';

export interface Axis {
  /** How many values it has. Each takes an equal part of the axis. */
  readonly size: number;
  /** Whether values that are close on the axis can be expected to play alike. */
  readonly isOrdered: boolean;
  valueAt(position: number): ParamValue;
  positionOf(value: ParamValue): number;
}

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** Takes away what binary fractions add to a sum such as 0.1 + 0.2. */
const tidy = (value: number, step: number) =>
  Number(value.toFixed(clamp(8 - Math.floor(Math.log10(step)), 0, 100)));

/** A range without a step gets 100 to 1,000 round values, which is finer than games can tell apart. */
export function gridOf({ min, max, step }: RangeParam): { first: number; step: number } {
  if (step || min === max) return { first: min, step: step ?? 1 };
  const round = 10 ** (Math.floor(Math.log10(max - min)) - 2);
  return { first: Math.ceil(min / round - 1e-6) * round, step: round };
}

export function axisOf(param: Param): Axis {
  const indexAt = (position: number, size: number) => clamp(Math.floor(position * size), 0, size - 1);
  if (hasChoices(param)) {
    const choices = [...new Set(param.choices)];
    return {
      size: choices.length,
      isOrdered: false,
      valueAt: (position) => choices[indexAt(position, choices.length)],
      positionOf: (value) => (choices.indexOf(value) + 0.5) / choices.length,
    };
  }
  const { min, max } = param;
  const { first, step } = gridOf(param);
  const size = Math.floor((max - first) / step + 1e-6) + 1;
  return {
    size,
    isOrdered: true,
    // Adding 0 turns -0 into 0.
    valueAt: (position) => clamp(tidy(first + indexAt(position, size) * step, step), min, max) + 0,
    positionOf: (value) => (((value as number) - first) / step + 0.5) / size,
  };
}

export interface ValueAtEdge {
  readonly name: string;
  /** The end of its range, beyond which a better value may lie. */
  readonly edge: 'min' | 'max';
}

/** The search cannot tell values apart that are within this share of a range. */
const NEAR_EDGE = 0.05;

/** Choices have no edges, and in a range of two values neither is further out than the other. */
export function valuesAtEdges(axes: ReadonlyMap<string, Axis>, values: ParamValues): ValueAtEdge[] {
  return [...axes].flatMap(([name, { isOrdered, size, positionOf }]) => {
    const position = positionOf(values[name]);
    const isAtEdge = Math.min(position, 1 - position) < NEAR_EDGE + 0.5 / size;
    return isOrdered && size > 2 && isAtEdge ? { name, edge: position < 0.5 ? 'min' : 'max' } : [];
  });
}
