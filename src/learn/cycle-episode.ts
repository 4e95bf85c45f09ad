// An episode for PettingZoo's parallel API. All of the learner's players sense at one moment, and are given their
// actions together. Those are played in the game's order, over the next eight ticks or until a goal.
import { Code } from '../game/directions.ts';
import type { Score } from '../game/engine.ts';
import { LATER } from '../game/play.ts';
import { TURNS } from '../game/position.ts';
import { Episode } from './episode.ts';

/** The frame has a row for each of its players, and a step has a digit for each. With an expert, it is the only game. */
export class CycleEpisode extends Episode {
  #actions: string | undefined;
  #endTick = 0;
  #scoreAtStart: Score | undefined;
  #viewsShown = 0;

  override act(commands: string): void {
    this.#actions = commands;
    this.play(this.#actionDue());
  }

  override beginTurn(): number {
    if (this.#beginCycle())
      for (const player of this.#eachPlayer()) this.frame.completeTurn(this.row, player, Code.Stay);
    return this.#actionDue();
  }

  protected override async beginTurnWithExpert(): Promise<number> {
    if (this.#beginCycle())
      for (const player of this.#eachPlayer())
        this.frame.completeTurn(this.row, player, await this.askExpert());
    return this.#actionDue();
  }

  override completeTurn(): void {}

  override get row(): number {
    return this.index * TURNS.length + this.pitch.mover;
  }

  override lastObservations(): Generator<number> {
    return this.#eachPlayer();
  }

  #actionDue(): number {
    return this.replayedAction() ?? (this.#actions === undefined ? LATER : +this.#actions[this.row]);
  }

  /** Returns false if the present cycle has turns left. */
  #beginCycle(): boolean {
    const { ticks, score } = this.match.game;
    if (ticks < this.#endTick && score === this.#scoreAtStart) return false;
    this.#endTick = ticks + TURNS.length;
    this.#scoreAtStart = score;
    this.#actions = undefined;
    return true;
  }

  /** Takes the turn once round with the clock stopped, and yields each of the learner's players when it has observed. */
  *#eachPlayer(): Generator<number> {
    const { pitch } = this;
    const { ticks, pointTicks } = pitch;
    for (const _ of TURNS) {
      // No team is told this count, but a view keeps what it has worked out until the count changes.
      pitch.ticks = -++this.#viewsShown;
      if (this.isLearnersTurn) {
        this.observe();
        yield pitch.mover;
      }
      pitch.passTurn();
      pitch.pointTicks = pointTicks;
    }
    pitch.ticks = ticks;
  }
}
