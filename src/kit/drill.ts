// Unit tests for a team: it plays on from a drawn position, in the caller's thread.
import { seededRandom, teamSeed } from '../game/chance.ts';
import type { Action } from '../game/directions.ts';
import { FIELDS } from '../game/field.ts';
import { NO_NOTES } from '../game/notebook.ts';
import { checkWholeNumber, type Settings, settle } from '../game/options.ts';
import { declaredParams, settleValuesOf, valuesOf } from '../game/params.ts';
import type { ParamValues, PlayerNumber, Players, Rules, Side, Square, Team } from '../game/team.ts';
import { stateFromDrawing } from './drawn-pitch.ts';
import { viewOf } from './sensing.ts';
import { checkState, type State } from './state.ts';
import { transitionOf } from './transition.ts';

export interface DrillOptions {
  readonly rules?: Rules;
  readonly kickerFollows?: boolean;
  /** 0 by default, so that a test goes the same way each time. */
  readonly seed?: number;
  /** The drawing's north-west square. By default the drawing is in the middle of the field. */
  readonly at?: Square;
  /** Who is on turn first. By default, the lowest number drawn. */
  readonly player?: PlayerNumber;
  /** By default the opponents stand still. */
  readonly opponent?: Team;
  /** Values for the team's parameters. */
  readonly params?: ParamValues;
}

export interface Drill {
  readonly state: State;
  /** Plays on to the end of the team's next turn, and returns what it answered. */
  act(): Action;
  /** Plays so many ticks, or until a goal, and returns the state then. */
  play(ticks: number): State;
}

function startTeam(team: Team, side: Side, settings: Settings, given?: ParamValues): Players {
  const { rules, kickerFollows, points, seed } = settings;
  if (typeof team?.create !== 'function')
    throw new TypeError('a drill needs a team: an object with a create function');
  const random = seededRandom(teamSeed(seed, side));
  const setup = { rules, kickerFollows, points, field: FIELDS[rules], random, ...NO_NOTES };
  const set = settleValuesOf(team, 'the team', given);
  const params = declaredParams(team);
  const players = team.create(params ? { ...setup, params: valuesOf(params, set) } : setup);
  players.pointStart?.();
  return players;
}

/** Sets a team down on a drawn pitch, for a test: `o` is the ball, 1 to 4 are its players, a to d opponents. */
export function drill(team: Team, drawing: string, options: DrillOptions = {}): Drill {
  const { rules, kickerFollows, seed = 0, at, player, opponent } = options;
  const settings = settle({ rules, kickerFollows, seed });
  const advance = transitionOf(settings, seededRandom(seed));
  let state = stateFromDrawing(settings.rules, drawing, at, player);
  const ours = startTeam(team, 'east', settings, options.params);
  const theirs = opponent === undefined ? undefined : startTeam(opponent, 'west', settings);

  function playTick(): Action {
    checkState(settings.rules, state);
    const players = state.ourTurn ? ours : theirs;
    const action = players ? players.act(viewOf(settings.rules, state)) : 'STAY';
    state = advance(state, action);
    if (state.goal) {
      const [winners, losers] = state.goal === 'for' ? [ours, theirs] : [theirs, ours];
      winners?.pointWon?.();
      losers?.pointLost?.();
    }
    return action;
  }

  return {
    get state() {
      return state;
    },
    act() {
      if (!state.ourTurn) playTick();
      return playTick();
    },
    play(ticks) {
      checkWholeNumber('ticks', ticks, 0, Number.MAX_SAFE_INTEGER);
      for (let left = ticks; left > 0 && !state.goal; left--) playTick();
      return state;
    },
  };
}
