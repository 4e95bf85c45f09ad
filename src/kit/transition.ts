// One tick from a state: the engine's own rules, played on a private pitch.
import { cellAt, Holds, squareOf } from '../game/cells.ts';
import { Chance } from '../game/chance.ts';
import { classic } from '../game/classic.ts';
import { type Action, actionCode, COMPASS, Code } from '../game/directions.ts';
import { inFrameOf } from '../game/field.ts';
import { Numbering, Pitch } from '../game/pitch.ts';
import { PointTicks, type RuleSet } from '../game/rule-set.ts';
import { tcl } from '../game/tcl.ts';
import type { PlayerNumber, Rules, Setup, Side, Square } from '../game/team.ts';
import { describeValue } from '../game/text.ts';
import type { State } from './state.ts';

/** The action is in the frame of the player on turn. The state is not checked. */
export type Transition = (state: State, action: Action) => State;
type RuleOptions = Pick<Setup, 'rules' | 'kickerFollows'>;

export const ruleSetOf = (rules: Rules): RuleSet => (rules === 'classic' ? classic : tcl);

/** Gives the rules their numbers from a team's `random`. */
class TeamChance extends Chance {
  readonly #random: () => number;

  constructor(random: () => number) {
    super([0, 0, 0, 1]);
    this.#random = random;
  }

  override next(): number {
    return this.#random();
  }
}

export function transitionOf({ rules, kickerFollows }: RuleOptions, random: () => number): Transition {
  const ruleSet = ruleSetOf(rules);
  const { field, centre, emptyGrid } = ruleSet;
  const pitch = new Pitch(field, emptyGrid, new TeamChance(random));
  const { grid, players } = pitch;
  grid.set(emptyGrid);
  /** Where the latest mover started. A forecast may have put it where no player can stand. */
  let moverStart = 0;

  /** `Pitch.arrange` copies the whole grid, which would take most of a step's time. */
  function clear(): void {
    for (let player = 0; player < 8; player++) grid[players[player]] = emptyGrid[players[player]];
    grid[pitch.ball] = emptyGrid[pitch.ball];
    grid[moverStart] = emptyGrid[moverStart];
  }

  function put(square: Square, side: Side, holds: Holds): number {
    const { x, y } = inFrameOf(side, field, square);
    const cell = cellAt(x, y);
    grid[cell] = holds;
    return cell;
  }

  function load(state: State, side: Side, halfTurn: number): void {
    clear();
    // The rules treat all players alike, so ours take the east team's numbers on either side.
    for (let index = 0; index < 4; index++) {
      players[index] = put(state.opponents[index], side, Holds.WestPlayer);
      players[Numbering.FirstEast + index] = put(state.teammates[index], side, Holds.EastPlayer);
    }
    pitch.giveTurnTo((state.ourTurn ? Numbering.FirstEast : 0) + state.player - 1);
    moverStart = pitch.moverCell;
    pitch.ball = put(state.ball, side, Holds.Ball);
    pitch.ballIsInGoal = false;
    pitch.stuckCount = state.stuckCount ?? 0;
    pitch.flight = state.flight?.squares ?? 0;
    if (state.flight) pitch.flightDirection = actionCode(state.flight.direction) ^ halfTurn;
  }

  function teleport(): void {
    pitch.moveBall(pitch.drawFreeCell(centre.x, centre.lastRow));
    pitch.stuckCount = 0;
    if (ruleSet.teleportEndsFlight) pitch.flight = 0;
  }

  return (state, action) => {
    const code = actionCode(action);
    if (code === Code.None) throw new TypeError(`${describeValue(action)} is not an action`);
    const { ourTurn, player, teammates, opponents } = state;
    const side = rules === 'classic' && state.side === 'west' ? 'west' : 'east';
    const halfTurn = side === 'west' ? Code.HalfTurn : 0;
    const tick = state.tick + 1;

    load(state, side, halfTurn);
    const realCode = code < Code.Kick ? code ^ halfTurn ^ (ourTurn ? 0 : Code.HalfTurn) : code;
    ruleSet.tick(pitch, realCode, kickerFollows);
    if (!pitch.ballIsInGoal && tick % PointTicks.Teleport === 0) teleport();

    const ball = inFrameOf(side, field, squareOf(pitch.ball));
    const mover = inFrameOf(side, field, squareOf(players[pitch.mover]));
    const isFlying = pitch.flight > 0 && !pitch.ballIsInGoal;
    const end = ball.x === 0 ? 'for' : 'against';
    return {
      ball,
      flight: isFlying
        ? { direction: COMPASS[pitch.flightDirection ^ halfTurn], squares: pitch.flight }
        : undefined,
      teammates: ourTurn ? teammates.with(player - 1, mover) : teammates,
      opponents: ourTurn ? opponents : opponents.with(player - 1, mover),
      ourTurn: !ourTurn,
      player: ourTurn ? player : (((player % 4) + 1) as PlayerNumber),
      tick,
      stuckCount: pitch.stuckCount,
      side: state.side ?? 'east',
      goal: pitch.ballIsInGoal ? end : undefined,
    };
  };
}

/** With this draw a stuck ball does not jump, unless it must. */
const HIGH_DRAW = 0.999;

/** For looking a few ticks past tick 0 and a stuck count of 0, where it makes the ball neither jump nor teleport. */
export const transitionWithoutChance = (options: RuleOptions): Transition =>
  transitionOf(options, () => HIGH_DRAW);
