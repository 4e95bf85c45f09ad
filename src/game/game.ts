import { type Action, actionCode, Code } from './directions.ts';
import { Engine, type GameEnd, type GameOptions, type Score } from './engine.ts';
import { refuseUnknownOptions, SETTING_NAMES, type Settings } from './options.ts';
import type { Position, Turn } from './position.ts';
import type { SavedGame } from './saved-game.ts';
import type { Scenario } from './scenario.ts';
import type { Step } from './step.ts';
import type { Field, Rules, View } from './team.ts';
import { describeValue } from './text.ts';

export type { GameOptions };

const OPTION_NAMES = [...SETTING_NAMES, 'position', 'scenario'];

/** One game, a tick at a time. It knows nothing of teams: the caller supplies each action. */
export class Game implements Settings {
  readonly rules: Rules;
  readonly kickerFollows: boolean;
  readonly seed: number;
  readonly points: number;
  declare readonly scenario?: Scenario;
  readonly field: Field;
  readonly #engine: Engine;

  constructor(options: GameOptions = {}) {
    if (!(options instanceof Engine)) refuseUnknownOptions('Game', options, OPTION_NAMES);
    const engine = options instanceof Engine ? options : new Engine(options);
    this.#engine = engine;
    this.rules = engine.rules;
    this.kickerFollows = engine.kickerFollows;
    this.seed = engine.seed;
    this.points = engine.points;
    this.field = engine.field;
    if (engine.scenario) this.scenario = engine.scenario;
  }

  static restore(saved: SavedGame): Game {
    return new Game(Engine.restore(saved));
  }

  get turn(): Turn {
    return this.#engine.turn;
  }

  /** Ticks played in the game. */
  get ticks(): number {
    return this.#engine.ticks;
  }

  get score(): Score {
    return this.#engine.score;
  }

  /** Undefined until the game is over. */
  get result(): GameEnd | undefined {
    return this.#engine.result;
  }

  get position(): Position {
    return this.#engine.position;
  }

  /** What the player on turn senses, in its own frame. It is valid until the next step. */
  observe(): View {
    return this.#engine.observe();
  }

  /** Plays one tick, with the action in the frame of the player on turn. A goal leads to the next kick-off. */
  step(action: Action): Step {
    const code = actionCode(action);
    if (code === Code.None) throw new TypeError(`${describeValue(action)} is not an action`);
    return this.#engine.play(code);
  }

  /** An independent copy, chance included. */
  clone(): Game {
    return Game.restore(this.save());
  }

  save(): SavedGame {
    return this.#engine.save();
  }
}
