import { cellAt, squareOf } from './cells.ts';
import { Chance, type ChanceOutcomes } from './chance.ts';
import { COMPASS, Code } from './directions.ts';
import { RULE_SETS, type ScenarioOption, settleGame } from './game-settings.ts';
import { LineUp, withBench } from './line-up.ts';
import { Formation } from './measures/formation.ts';
import { type PlayListener, PlayTracker } from './measures/tracker.ts';
import { type Settings, settingsOf } from './options.ts';
import { type CellGrid, Numbering, Pitch } from './pitch.ts';
import { PitchSenses } from './pitch-senses.ts';
import { type Position, readPosition, TURNS, type Turn, writePosition } from './position.ts';
import { PointTicks, type RuleSet } from './rule-set.ts';
import { checkSavedGame, type SavedGame } from './saved-game.ts';
import { isBenched, type Scenario } from './scenario.ts';
import { type Step, StepBits, stepFor } from './step.ts';
import type { Field, Rules, Side, View } from './team.ts';
import { LazyView, type Senses } from './view.ts';

export interface GameOptions extends Partial<Settings>, ScenarioOption {
  /** Sets up a drill in place of the first kick-off, with the ball at rest. */
  readonly position?: Position;
}

export type Score = Readonly<Record<Side, number>>;

export interface GameEnd {
  readonly winner: Side | null;
  readonly ending: 'points' | 'stalemate' | 'tick-limit';
}

/** Gives the code of the action of the player on turn. */
export interface Actor {
  act(): number;
}

const tick = (pitch: Pitch, ruleSet: RuleSet, action: number, kickerFollows: boolean): number => {
  const isTurned = action < Code.Kick && pitch.mover < Numbering.FirstEast;
  const report = ruleSet.tick(pitch, isTurned ? action ^ Code.HalfTurn : action, kickerFollows);
  pitch.passTurn();
  return report;
};

/** One game, with actions and senses as numbers. `Game` is its public form. */
export class Engine implements Settings {
  readonly rules: Rules;
  readonly kickerFollows: boolean;
  readonly seed: number;
  readonly points: number;
  declare readonly scenario?: Scenario;
  readonly field: Field;
  readonly #ruleSet: RuleSet;
  readonly #lineUp: LineUp | undefined;
  /** 0 for none. */
  readonly #tickLimit: number;
  readonly #pitch: Pitch;
  readonly #westSenses: PitchSenses;
  readonly #eastSenses: PitchSenses;
  #westView: LazyView | undefined;
  #eastView: LazyView | undefined;
  #score: Score = Object.freeze({ west: 0, east: 0 });
  #result: GameEnd | undefined;
  #tracker: PlayTracker | undefined;

  constructor(options: GameOptions, sharedGrid?: CellGrid, outcomes?: ChanceOutcomes) {
    const { rules, kickerFollows, seed, points, scenario } = settleGame(options);
    this.rules = rules;
    this.kickerFollows = kickerFollows;
    this.seed = seed;
    this.points = points;
    const ruleSet = RULE_SETS[rules];
    const pitch = new Pitch(ruleSet.field, ruleSet.emptyGrid, Chance.fromSeed(seed, outcomes), sharedGrid);
    this.field = ruleSet.field;
    if (scenario) this.scenario = scenario;
    this.#ruleSet = scenario ? withBench(ruleSet, scenario) : ruleSet;
    this.#lineUp = scenario && new LineUp(scenario, ruleSet);
    this.#tickLimit = scenario?.tickLimit ?? 0;
    this.#pitch = pitch;
    this.#westSenses = new PitchSenses(pitch, 'west', ruleSet.rangeFinding);
    this.#eastSenses = new PitchSenses(pitch, 'east', ruleSet.rangeFinding);

    if (options.position !== undefined) {
      writePosition(pitch, ruleSet, options.position);
      return;
    }
    const turn = scenario?.turn;
    if (!ruleSet.fixedOrder) pitch.leader = turn?.side ?? (pitch.chance.below(2) === 0 ? 'west' : 'east');
    if (turn)
      pitch.mover = TURNS.findIndex(({ side, player }) => side === turn.side && player === turn.player);
    else if (!ruleSet.fixedOrder) pitch.mover = pitch.chance.below(8);
    this.#kickOff();
  }

  static restore(saved: SavedGame, outcomes?: ChanceOutcomes): Engine {
    checkSavedGame(saved);
    const game = new Engine({ position: saved.position, scenario: saved.scenario, ...settingsOf(saved) });
    const pitch = game.#pitch;
    pitch.chance = new Chance(saved.chance, outcomes);
    pitch.leader = saved.leader;
    pitch.flight = saved.flight?.squares ?? 0;
    pitch.flightDirection = COMPASS.indexOf(saved.flight?.direction ?? 'N');
    pitch.stuckCount = saved.stuckCount;
    pitch.pointTicks = saved.pointTicks;
    pitch.ticks = saved.ticks;
    game.#setScore(saved.score.west, saved.score.east);
    if (saved.pointTicks === PointTicks.Stalemate) game.#end('stalemate');
    game.#endAtTickLimit();
    return game;
  }

  get turn(): Turn {
    return TURNS[this.#pitch.mover];
  }

  /** Ticks played in the game. */
  get ticks(): number {
    return this.#pitch.ticks;
  }

  get score(): Score {
    return this.#score;
  }

  /** Undefined until the game is over. */
  get result(): GameEnd | undefined {
    return this.#result;
  }

  get position(): Position {
    return readPosition(this.#pitch);
  }

  /** What the player on turn senses, in its own frame. It is valid until the next step. */
  observe(): View {
    if (this.#pitch.mover < Numbering.FirstEast) {
      this.#westView ??= new LazyView(this.#westSenses, this.field);
      return this.#westView;
    }
    this.#eastView ??= new LazyView(this.#eastSenses, this.field);
    return this.#eastView;
  }

  sensesOf(side: Side): Senses {
    return side === 'west' ? this.#westSenses : this.#eastSenses;
  }

  /** Reports the rest of the game to a listener. */
  track<Listener extends PlayListener>(
    listen: (pitch: Pitch, formation: Formation) => Listener,
  ): PlayTracker<Listener> {
    const benched = TURNS.map((turn) => isBenched(this.scenario ?? {}, turn));
    const formation = new Formation(this.#pitch, benched);
    const tracker = new PlayTracker(this.#pitch, formation, listen(this.#pitch, formation));
    this.#tracker = tracker;
    return tracker;
  }

  save(): SavedGame {
    const { leader, flight, flightDirection, stuckCount, pointTicks, chance } = this.#pitch;
    return {
      version: 2,
      rules: this.rules,
      kickerFollows: this.kickerFollows,
      seed: this.seed,
      points: this.points,
      ...(this.scenario && { scenario: this.scenario }),
      position: this.position,
      leader,
      flight: flight > 0 ? { direction: COMPASS[flightDirection], squares: flight } : null,
      stuckCount,
      pointTicks,
      ticks: this.#pitch.ticks,
      score: { ...this.#score },
      chance: chance.state,
    };
  }

  /** Plays one tick, with the action in the frame of the player on turn. A goal leads to the next kick-off. */
  play(action: number): Step {
    if (this.#result !== undefined) throw new Error('the game is over');
    const report = tick(this.#pitch, this.#ruleSet, action, this.kickerFollows);
    this.#tracker?.ticked(action, report);
    return this.#conclude(report);
  }

  /**
   * Plays, with the sides acting in turn, until a goal, a teleport, the end or `most` ticks, and returns the last
   * step. It is faster than `play` in a loop, as it skips the work that only a goal or a teleport needs.
   */
  playTurns(first: Actor, second: Actor, most: number): Step {
    const pitch = this.#pitch;
    const ruleSet = this.#ruleSet;
    let left = Math.min(most, PointTicks.Teleport - (pitch.pointTicks % PointTicks.Teleport)) | 0;
    if (this.#tickLimit > 0) left = Math.min(left, this.#tickLimit - pitch.ticks) | 0;
    for (let onTurn = first; ; onTurn = onTurn === first ? second : first) {
      const action = onTurn.act();
      const report = tick(pitch, ruleSet, action, this.kickerFollows);
      this.#tracker?.ticked(action, report);
      if (--left === 0 || pitch.ballIsInGoal) return this.#conclude(report);
    }
  }

  #conclude(report: number): Step {
    const pitch = this.#pitch;
    let step: Step;
    if (pitch.ballIsInGoal) step = this.#scoreGoal(report);
    else step = pitch.pointTicks % PointTicks.Teleport === 0 ? this.#teleport(report) : stepFor(report);
    if (this.#tickLimit > 0) this.#endAtTickLimit();
    return step;
  }

  /** A winning goal on the last tick has ended the game already. */
  #endAtTickLimit(): void {
    if (this.#tickLimit > 0 && this.#pitch.ticks >= this.#tickLimit && !this.#result) this.#end('tick-limit');
  }

  #scoreGoal(report: number): Step {
    const square = squareOf(this.#pitch.ball);
    const side = square.x === 0 ? 'east' : 'west';
    const { west, east } = this.#score;
    this.#setScore(side === 'west' ? west + 1 : west, side === 'east' ? east + 1 : east);
    this.#kickOff();
    this.#tracker?.restarted();
    return Object.freeze({ ...stepFor(report), goal: Object.freeze({ side, ...square }) });
  }

  #setScore(west: number, east: number): void {
    this.#score = Object.freeze({ west, east });
    if (Math.max(west, east) === this.points) this.#end('points');
  }

  #end(ending: GameEnd['ending']): void {
    const { west, east } = this.#score;
    const leader = west > east ? 'west' : 'east';
    this.#result = Object.freeze({ winner: west === east ? null : leader, ending });
  }

  #kickOff(): void {
    const cells =
      this.#lineUp?.draw(this.#pitch.chance) ?? this.#ruleSet.kickOff.map(({ x, y }) => cellAt(x, y));
    this.#pitch.arrange(cells.slice(0, 8), () => cells[8] ?? this.#drawCentreCell());
  }

  #teleport(report: number): Step {
    const pitch = this.#pitch;
    pitch.moveBall(this.#drawCentreCell());
    pitch.stuckCount = 0;
    if (this.#ruleSet.teleportEndsFlight) pitch.flight = 0;
    this.#tracker?.restarted();
    if (pitch.pointTicks === PointTicks.Stalemate) this.#end('stalemate');
    return stepFor(report | StepBits.Teleported);
  }

  #drawCentreCell(): number {
    const { x, lastRow } = this.#ruleSet.centre;
    return this.#pitch.drawFreeCell(x, lastRow);
  }
}
