// How far the presenter has got. The page draws only what this says is known.
import { batch, computed, effect, signal } from '@preact/signals';
import type { Finalist, PlayoffMatch, PlayoffShow } from '../../formats/playoff.ts';
import { readReplay } from '../../formats/replay.ts';
import type { Playhead } from '../watch/playhead.ts';
import { Viewing } from '../watch/viewing.ts';

/** How much of the play before a goal is shown: two seconds at the usual speed. */
const LEAD_UP_TICKS = 240;

/** A game's place in the bracket. */
export interface BracketPlace {
  readonly round: number;
  /** Of the match in its round, and of the game in its match. */
  readonly row: number;
  readonly leg: number;
  readonly match: PlayoffMatch;
}

/** The next goal, or else the last tick. */
function nextEvent({ tick, playback }: Playhead): number {
  return playback.goals.find((goal) => goal.tick >= tick.value)?.tick ?? playback.ticks;
}

export class Presentation {
  readonly show: PlayoffShow;
  readonly games: readonly BracketPlace[];
  readonly viewing = new Viewing();
  /** How many games have had their results shown. */
  readonly revealed = signal(0);
  readonly goalsOnly = signal(false);
  /** The game on the pitch, or else the next. */
  readonly current = computed(() => this.games.at(this.revealed.value));

  constructor(show: PlayoffShow) {
    this.show = show;
    this.games = show.rounds.flatMap(({ matches }, round) =>
      matches.flatMap((match, row) => match.games.map((_, leg) => ({ round, row, leg, match }))),
    );
    this.viewing.closeUp.value = false;
    effect(() => {
      const playhead = this.viewing.playhead.value;
      if (!playhead || !this.goalsOnly.value || !this.viewing.playing.value || playhead.scene.value.goal)
        return;
      const leadUp = nextEvent(playhead) - LEAD_UP_TICKS;
      // After the frame, so that the viewer's clock sees that the playhead has been moved.
      if (playhead.tick.value < leadUp) queueMicrotask(() => playhead.seek(leadUp));
    });
  }

  /** Its id, if its name does not tell it from the others. */
  idToShow(team: Finalist): string | undefined {
    const all = this.show.rounds[0].matches.flatMap(({ teams }) => teams);
    return all.some(({ id, name }) => id !== team.id && name === team.name) ? team.id : undefined;
  }

  gamesKnownOf(match: PlayoffMatch): PlayoffMatch['games'] {
    return match.games.slice(
      0,
      this.games.slice(0, this.revealed.value).filter((game) => game.match === match).length,
    );
  }

  isDecided(match: PlayoffMatch): boolean {
    return this.gamesKnownOf(match).length === match.games.length;
  }

  /** Starts the next game, skips to the play before its next goal and then to the goal, or shows its result. */
  next(): void {
    const playhead = this.viewing.playhead.value;
    if (!playhead) {
      if (!this.current.value) return;
      this.viewing.show(readReplay(this.show.replays[this.revealed.value]));
    } else if (playhead.atEnd.value) {
      this.goTo(this.revealed.value + 1);
    } else if (this.viewing.playing.value) {
      const event = nextEvent(playhead);
      playhead.seek(playhead.tick.value < event - LEAD_UP_TICKS ? event - LEAD_UP_TICKS : event);
    } else {
      playhead.skipToGoal(1);
    }
  }

  /** Leaves a game with its result untold, or hides the last result. */
  back(): void {
    this.goTo(this.revealed.value - (this.viewing.playhead.value ? 0 : 1));
  }

  /** Shows the bracket with so many results. */
  goTo(revealed: number): void {
    batch(() => {
      this.viewing.clear();
      this.revealed.value = Math.min(Math.max(revealed, 0), this.games.length);
    });
  }
}
