// Settings with a scenario, for the calls and commands that take one.
import { classic } from './classic.ts';
import { builtInScenario, SCENARIO_NAMES, type ScenarioName } from './curriculum.ts';
import { LineUp } from './line-up.ts';
import { OptionError, type Settings, settle } from './options.ts';
import type { RuleSet } from './rule-set.ts';
import { checkedScenario, type Scenario } from './scenario.ts';
import { tcl } from './tcl.ts';
import type { Rules } from './team.ts';
import { describeValue } from './text.ts';

export const RULE_SETS: Readonly<Record<Rules, RuleSet>> = { tcl, classic };

export interface GameSettings extends Settings {
  readonly scenario?: Scenario;
}

export interface ScenarioOption {
  /** Plain data, or the name of a built-in one. */
  readonly scenario?: Scenario | ScenarioName;
}

export function settleScenario(given: Scenario | ScenarioName, rules: Rules): Scenario {
  const ruleSet = RULE_SETS[rules];
  if (typeof given === 'string') {
    if (SCENARIO_NAMES.includes(given)) return builtInScenario(given, ruleSet.field);
    throw new OptionError('scenario', `${describeValue(given)} is not one of ${SCENARIO_NAMES.join(', ')}`);
  }
  try {
    const scenario = checkedScenario(given, ruleSet.field);
    new LineUp(scenario, ruleSet);
    return scenario;
  } catch (error) {
    throw new OptionError('scenario', `cannot be played under ${rules}: ${(error as Error).message}`);
  }
}

/** As `settle`, with the scenario if there is one. */
export function settleGame(options: Partial<Settings> & ScenarioOption): GameSettings {
  const settings = settle(options);
  if (options.scenario === undefined) return settings;
  return { ...settings, scenario: settleScenario(options.scenario, settings.rules) };
}
