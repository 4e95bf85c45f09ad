import { batch, computed, signal } from '@preact/signals';
import type { Playback } from '../../game/playback.ts';
import type { Turn } from '../../game/position.ts';
import { SIDES, type Side } from '../../game/team.ts';
import { revealPitch } from '../ui/reveal-pitch.ts';
import { windowWidth } from '../ui/window-width.ts';
import { type PausePoint, Playhead } from './playhead.ts';
import { SPEEDS, type ViewState } from './view-state.ts';

const TICKS_PER_SECOND = 120;
const GOAL_PAUSE_MS = 900;
const FASTEST_WITH_GOAL_PAUSE = 4;
/** A hidden tab gets no frames, and must not leap ahead when it is shown again. */
const LONGEST_FRAME_MS = 100;

const isPhone = () => windowWidth() <= 600;

/** What each part of a game's view is given. */
export interface OnShow {
  readonly viewing: Viewing;
  readonly playhead: Playhead;
}

/** The game on show, its clock, and the viewer's choices, which outlast the game. */
export class Viewing {
  readonly playhead = signal<Playhead | undefined>(undefined);
  readonly playing = signal(false);
  readonly speed = signal(1);
  readonly drawings = { west: signal(false), east: signal(false) } satisfies Record<Side, unknown>;
  readonly turned = signal(false);
  readonly closeUp = signal(isPhone());
  readonly dialog = signal<'position' | 'keys' | undefined>(undefined);
  #frame = 0;

  /** For the page's address. */
  readonly state = computed(
    (): ViewState => ({
      at: this.playing.value ? undefined : this.playhead.value?.place,
      drawings: SIDES.filter((side) => this.drawings[side].value),
      turned: this.turned.value,
      // A link from a wide screen leaves a phone its close-up.
      closeUp: this.closeUp.value || isPhone() ? this.closeUp.value : undefined,
      speed: this.speed.value,
    }),
  );

  /** Takes up the choices of an address. Its place is for `show`. */
  choose({ drawings, turned, closeUp = isPhone(), speed }: ViewState): void {
    batch(() => {
      for (const side of SIDES) this.drawings[side].value = drawings.includes(side);
      this.turned.value = turned;
      this.closeUp.value = closeUp;
      this.speed.value = speed;
    });
  }

  /** Puts a game on show. It plays from the start, unless it is to stand at a place. */
  show(playback: Playback, at?: PausePoint, isReplay = true): void {
    const playhead = new Playhead(playback, isReplay);
    if (at) playhead.goTo(at);
    batch(() => {
      this.pause();
      this.playhead.value = playhead;
      if (!at && !matchMedia('(prefers-reduced-motion: reduce)').matches) this.play();
    });
  }

  clear(): void {
    this.pause();
    this.playhead.value = undefined;
  }

  play(): void {
    const playhead = this.playhead.value;
    if (!playhead || this.playing.value) return;
    if (playhead.atEnd.value) playhead.seek(0);
    this.playing.value = true;

    let last = performance.now();
    let resumeAt = 0;
    let shown = playhead.tick.value;
    let exact = shown;
    const onFrame = (now: number) => {
      // Somebody has moved the playhead since the last frame.
      if (playhead.tick.value !== shown) exact = playhead.tick.value;
      if (now >= resumeAt) {
        const speed = this.speed.value;
        const from = Math.floor(exact);
        exact += (Math.min(Math.max(now - last, 0), LONGEST_FRAME_MS) / 1000) * TICKS_PER_SECOND * speed;
        const goal = playhead.playback.goals.find(({ tick }) => tick >= from && tick + 1 <= exact);
        if (goal && speed <= FASTEST_WITH_GOAL_PAUSE) {
          exact = goal.tick + 1;
          resumeAt = now + GOAL_PAUSE_MS / Math.max(speed, 1);
          playhead.showGoal(goal.tick);
        } else {
          playhead.seek(exact);
        }
      }
      last = now;
      shown = playhead.tick.value;
      if (playhead.atEnd.value) this.pause();
      else this.#frame = requestAnimationFrame(onFrame);
    };
    this.#frame = requestAnimationFrame(onFrame);
  }

  pause(): void {
    cancelAnimationFrame(this.#frame);
    this.playing.value = false;
  }

  togglePlay(): void {
    if (this.playing.value) this.pause();
    else this.play();
  }

  changeSpeed(notches: number): void {
    this.speed.value = SPEEDS[SPEEDS.indexOf(this.speed.value) + notches] ?? this.speed.value;
  }

  /** For a click or a tap. On a phone it also brings the pitch and the senses into sight together. */
  pick(player: Turn): void {
    this.move((playhead) => playhead.inspect(player));
    if (isPhone()) revealPitch('start');
  }

  /** Pauses, and then moves the playhead. */
  move(action: (playhead: Playhead) => void): void {
    this.pause();
    if (this.playhead.value) action(this.playhead.value);
  }
}
