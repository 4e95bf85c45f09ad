// A game as a list of events. docs/analyze.md describes them.
import { squareOf } from '../game/cells.ts';
import type { Recording } from '../game/match.ts';
import type { Obstacle } from '../game/measures/counts.ts';
import type { SideNumber } from '../game/measures/formation.ts';
import type { MeasuredTouch, PlayListener, Race } from '../game/measures/tracker.ts';
import type { Pitch } from '../game/pitch.ts';
import { startOf } from '../game/playback.ts';
import { TURNS } from '../game/position.ts';
import { type PlayerNumber, SIDES, type Side } from '../game/team.ts';

const OBSTACLES = ['teammate', 'opponent', 'edge'] as const;
const HEADINGS = ['backward', 'sideways', 'forward'] as const;

export interface GameEvent {
  /** The ticks played before the one in which it happened. */
  readonly tick: number;
  readonly kind:
    | 'kick'
    | 'push'
    | 'stuck'
    | 'block'
    | 'empty-kick'
    | 'turnover'
    | 'race'
    | 'goal'
    | 'own-goal';
  readonly side: Side;
  readonly player?: PlayerNumber;
  /** On the real field. */
  readonly x: number;
  readonly y: number;
  readonly heading?: (typeof HEADINGS)[number];
  readonly blockedBy?: (typeof OBSTACLES)[number];
  /** For a goal: how many of the side that conceded it were behind the ball. */
  readonly behind?: number;
}

export const EVENT_FIELDS = ['tick', 'kind', 'side', 'player', 'x', 'y', 'heading', 'blockedBy', 'behind'];

class EventList implements PlayListener {
  readonly events: GameEvent[] = [];
  readonly #pitch: Pitch;

  constructor(pitch: Pitch) {
    this.#pitch = pitch;
  }

  blocked(player: number, by: Obstacle): void {
    this.#add('block', player, this.#pitch.players[player], { blockedBy: OBSTACLES[by] });
  }

  stuck(player: number, by: Obstacle): void {
    this.#add('stuck', player, this.#pitch.players[player], { blockedBy: OBSTACLES[by] });
  }

  kickedAtNothing(player: number): void {
    this.#add('empty-kick', player, this.#pitch.players[player]);
  }

  touched(
    { player, side, from, isKick, heading }: MeasuredTouch,
    previous?: MeasuredTouch,
    race?: Race,
  ): void {
    if (race) this.#add('race', player, from);
    if (previous && previous.side !== side) this.#add('turnover', previous.player, from);
    this.#add(isKick ? 'kick' : 'push', player, from, { heading: HEADINGS[heading] });
  }

  conceded(side: SideNumber, lastTouch: MeasuredTouch | undefined, behind: number): void {
    const { ball, ticks } = this.#pitch;
    if (lastTouch)
      this.#add(lastTouch.side === side ? 'own-goal' : 'goal', lastTouch.player, ball, { behind });
    else
      this.events.push({ tick: ticks - 1, kind: 'goal', side: SIDES[1 - side], ...squareOf(ball), behind });
  }

  roundEnded(): void {}
  travelled(): void {}
  restarted(): void {}

  #add(kind: GameEvent['kind'], player: number, cell: number, details?: Partial<GameEvent>): void {
    this.events.push({ tick: this.#pitch.ticks - 1, kind, ...TURNS[player], ...squareOf(cell), ...details });
  }
}

export function* eventsOf(recording: Recording): Generator<GameEvent> {
  const game = startOf(recording);
  const { events } = game.track((pitch) => new EventList(pitch)).listener;
  for (const action of recording.actions) {
    game.play(action);
    if (events.length > 0) yield* events.splice(0);
  }
}
