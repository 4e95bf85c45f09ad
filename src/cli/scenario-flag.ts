import { readFileSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { UsageError } from '../common/errors.ts';
import { SCENARIO_NAMES } from '../game/curriculum.ts';
import { type GameSettings, settleScenario } from '../game/game-settings.ts';
import type { Settings } from '../game/options.ts';
import type { Scenario } from '../game/scenario.ts';

const MOST_BYTES = 100_000;

export interface ScenarioFlag {
  readonly scenario?: string;
}

export function addScenarioFlag(command: Command): Command {
  return command.option('--scenario <name or file>', `${SCENARIO_NAMES.join(', ')}, or a JSON file`);
}

function readScenario(path: string): Scenario {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile()) throw new Error(`it is no file, and not one of ${SCENARIO_NAMES.join(', ')}`);
  if (file.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES / 1000} kB`);
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw error instanceof SyntaxError ? new Error(`it is not JSON in UTF-8 (${error.message})`) : error;
  }
}

/** The scenario is named as it was typed, so that a command which repeats a game can give it again. */
export function withScenario(settings: Settings, { scenario: typed }: ScenarioFlag): GameSettings {
  if (typed === undefined) return settings;
  try {
    const given = SCENARIO_NAMES.find((name) => name === typed) ?? readScenario(typed);
    return { ...settings, scenario: { ...settleScenario(given, settings.rules), name: typed } };
  } catch (error) {
    throw new UsageError(`cannot use --scenario ${typed}: ${(error as Error).message}`);
  }
}
