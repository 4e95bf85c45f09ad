import { type Keep, Match, type Recording } from './match.ts';
import type { Settings } from './options.ts';
import type { GameResult } from './result.ts';
import { DirectSeat, type Seat } from './seat.ts';
import { SIDES, type Side, type Team } from './team.ts';
import { tidyName } from './text.ts';

export type Seats = Readonly<Record<Side, Seat>>;

/** Makes the calls that are due, up to `calls` of them or the end of the match. Returns how many it made. */
export function advance(match: Match, seats: Seats, calls: number): number {
  const { game } = match;
  const { west, east } = seats;
  let made = 0;
  for (; made < calls && !match.over; made++) {
    const cue = match.cue;
    try {
      if (cue === undefined) {
        match.play(game.turn.side === 'west' ? west.act(game) : east.act(game));
        continue;
      }
      if (cue.call === 'create')
        seats[cue.side].create(match.briefing(cue.side), match.notebooks?.[cue.side]);
      else seats[cue.side].hook(cue.call);
      match.cueDone();
    } catch (error) {
      match.fail(error);
    }
  }
  return made;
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
  advance(match, { west: new DirectSeat(() => west), east: new DirectSeat(() => east) }, Infinity);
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
