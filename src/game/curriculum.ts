// The built-in scenarios, from the easiest to the whole game. In each of them west attacks.
import type { Area, Scenario } from './scenario.ts';
import type { Field } from './team.ts';

export const SCENARIO_NAMES = ['empty-goal', 'keeper', 'two-v-one', 'full-game'] as const;
export type ScenarioName = (typeof SCENARIO_NAMES)[number];

export function builtInScenario(name: ScenarioName, { width, height }: Field): Scenario {
  const middle = height >> 1;
  /** From `far` to `near` squares before the east goal, and within `rows` of the middle row. */
  const before = (far: number, near: number, rows: number): Area => ({
    x: [width - 1 - far, width - 1 - near],
    y: [middle - rows, middle + rows],
  });
  const keeper = before(6, 3, 4);
  const scenarios: Record<ScenarioName, Scenario> = {
    'empty-goal': {
      ball: before(18, 12, 5),
      west: [before(24, 8, 8), 'bench', 'bench', 'bench'],
      east: ['bench', 'bench', 'bench', 'bench'],
      tickLimit: 600,
    },
    keeper: {
      ball: before(18, 15, 5),
      west: [before(23, 19, 5), 'bench', 'bench', 'bench'],
      east: [keeper, 'bench', 'bench', 'bench'],
      tickLimit: 1000,
    },
    'two-v-one': {
      ball: before(32, 28, 5),
      west: [before(37, 33, 5), before(30, 18, 9), 'bench', 'bench'],
      east: [before(22, 14, 6), 'bench', 'bench', 'bench'],
      tickLimit: 1500,
    },
    'full-game': {},
  };
  return { name, ...scenarios[name] };
}
