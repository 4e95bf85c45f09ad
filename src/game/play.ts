import { type AsyncDriver, DirectDriver, type Driver } from './driver.ts';
import { type Keep, Match, type MatchOptions, type Recording } from './match.ts';
import { refuseUnknownOptions, SETTING_NAMES } from './options.ts';
import { checkValuesByTeam, settleValuesOf } from './params.ts';
import type { GameResult } from './result.ts';
import { SIDES, type Side, type Team } from './team.ts';
import { tidyName } from './text.ts';
import type { Tick } from './tick.ts';

export type Drivers = Readonly<Record<Side, Driver>>;

/** Makes the call that is due, and returns the answer for `match.answered`, or a promise of it. */
function makeCall(match: Match, driver: Driver | AsyncDriver): unknown {
  const { cue } = match;
  if (!cue) return driver.act();
  if (cue.call !== 'create') return driver.hook(cue.call);
  return driver.create(match.briefing(cue.side), match.game.sensesOf(cue.side), match.notebooks?.[cue.side]);
}

/** Gives the cue that is due or, if there is none, plays up to `turns` turns. */
export function proceed(match: Match, drivers: Drivers, turns: number): void {
  const { cue } = match;
  try {
    if (cue) match.answered(makeCall(match, drivers[cue.side]));
    else match.playTurns(drivers, turns);
  } catch (error) {
    match.fail(error);
  }
}

/**
 * Makes the calls that are due, up to `calls` of them or the end of the match. It is for drivers that answer at
 * once, and so can leave runs of turns to the engine, which is much faster than `advanceUntilWaiting`.
 */
export function advance(match: Match, drivers: Drivers, calls: number): void {
  const limit = match.calls + calls;
  while (match.calls < limit && !match.over) proceed(match, drivers, limit - match.calls);
}

/** What a driver returns from a call whose answer its owner will give to the match. */
export const LATER = -1;

/** As `advance`, for any drivers. It stops at an answer that is `LATER` or a promise, and returns that. */
export function advanceUntilWaiting(
  match: Match,
  drivers: Readonly<Record<Side, Driver | AsyncDriver>>,
  calls = Infinity,
): Promise<unknown> | typeof LATER | undefined {
  for (let made = 0; made < calls && !match.over; made++) {
    try {
      const answer = makeCall(match, match.sideDue === 'west' ? drivers.west : drivers.east);
      if (answer === LATER || answer instanceof Promise) return answer;
      match.answered(answer);
    } catch (error) {
      match.fail(error);
    }
  }
  return undefined;
}

export interface PlayOptions extends MatchOptions {
  readonly west: Team;
  readonly east: Team;
  /** Is called after each tick. */
  readonly onTick?: (tick: Tick) => void;
}

const OPTION_NAMES = [...SETTING_NAMES, 'position', 'scenario', 'params', ...SIDES, 'onTick'];

function playMatch(options: PlayOptions, keep: Keep): Match {
  refuseUnknownOptions('playGame', options, OPTION_NAMES);
  for (const side of SIDES) {
    if (typeof options[side]?.create !== 'function')
      throw new TypeError(`${side} must be a team, with create()`);
  }
  const { west, east } = options;
  checkValuesByTeam(options.params, SIDES);
  const params = {
    west: settleValuesOf(west, 'West', options.params?.west),
    east: settleValuesOf(east, 'East', options.params?.east),
  };
  const match = new Match(
    { ...options, params },
    { west: tidyName(west.name, 'West'), east: tidyName(east.name, 'East') },
    keep,
  );
  match.onTick = options.onTick;
  advance(match, { west: new DirectDriver(() => west), east: new DirectDriver(() => east) }, Infinity);
  return match;
}

/** Plays trusted teams in this thread, with no limits. A team that throws or gives no action forfeits. */
export function playGame(options: PlayOptions): GameResult {
  return playMatch(options, 'result').result;
}

/** As `playGame`, and keeps the game for a viewer. */
export function recordGame(options: PlayOptions, keep: Keep = 'notes'): Recording {
  return playMatch(options, keep).recording;
}
