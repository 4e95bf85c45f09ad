import { DirectDriver, type Driver } from './driver.ts';
import { sensesOf } from './game.ts';
import { type Cue, type Keep, Match, type Recording } from './match.ts';
import type { Settings } from './options.ts';
import type { GameResult } from './result.ts';
import { SIDES, type Side, type Team } from './team.ts';
import { tidyName } from './text.ts';

export type Drivers = Readonly<Record<Side, Driver>>;

function giveCue(match: Match, { side, call }: Cue, driver: Driver): void {
  if (call === 'create')
    driver.create(match.briefing(side), sensesOf(match.game, side), match.notebooks?.[side]);
  else driver.hook(call);
  match.cueDone();
}

/** Gives the cue that is due or, if there is none, plays up to `turns` turns. */
export function proceed(match: Match, drivers: Drivers, turns: number): void {
  const cue = match.cue;
  try {
    if (cue) giveCue(match, cue, drivers[cue.side]);
    else match.playTurns(drivers, turns);
  } catch (error) {
    match.fail(error);
  }
}

/** Makes the calls that are due, up to `calls` of them or the end of the match. */
export function advance(match: Match, drivers: Drivers, calls: number): void {
  const limit = match.calls + calls;
  while (match.calls < limit && !match.over) proceed(match, drivers, limit - match.calls);
}

export interface PlayOptions extends Partial<Settings> {
  readonly west: Team;
  readonly east: Team;
}

function playMatch(options: PlayOptions, keep: Keep): Match {
  for (const side of SIDES) {
    if (typeof options[side]?.create !== 'function')
      throw new TypeError(`${side} must be a team, with create()`);
  }
  const { west, east } = options;
  const match = new Match(
    options,
    { west: tidyName(west.name, 'West'), east: tidyName(east.name, 'East') },
    keep,
  );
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
