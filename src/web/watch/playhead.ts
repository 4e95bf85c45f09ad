import { batch, computed, signal } from '@preact/signals';
import type { Turn } from '../../game/position.ts';
import { TICKS_PER_ROUND } from '../../game/team.ts';
import type { Playback } from '../../replay/playback.ts';
import { sceneAt } from './scene.ts';

/** Where we are in one game, and whose eyes we look through. */
export class Playhead {
  readonly playback: Playback;
  readonly tick = signal(0);
  /** The place in the cycle of the player that we follow. Seeks then land on its turns only. */
  readonly #followed = signal<number | undefined>(undefined);
  readonly #lingering = signal(false);
  readonly #cycle: readonly Turn[];

  readonly atEnd = computed(() => this.tick.value === this.playback.ticks);
  /** Whether the senses of the player on turn are shown. */
  readonly inspecting = computed(() => this.#followed.value !== undefined && !this.scene.value.scorer);
  readonly scene = computed(() =>
    sceneAt(this.playback, this.tick.value, this.#lingering.value || this.atEnd.value),
  );

  constructor(playback: Playback) {
    this.playback = playback;
    // The order of turns is fixed, so a tick's place in its round names the player on turn.
    const cycle = Array.from({ length: Math.min(TICKS_PER_ROUND, playback.ticks + 1) }, (_, tick) => tick);
    this.#cycle = cycle.map((tick) => playback.momentAt(tick).position.turn);
  }

  get following(): boolean {
    return this.#followed.value !== undefined;
  }

  /** Goes to a tick, or to the followed player's last turn before it. */
  seek(tick: number): void {
    const place = this.#followed.value;
    if (place === undefined || tick >= this.playback.ticks) this.#goTo(tick);
    else this.#goTo(place + Math.max(0, Math.floor((tick - place) / TICKS_PER_ROUND)) * TICKS_PER_ROUND);
  }

  /** Moves by single ticks. The senses shown pass to whoever is then on turn. */
  step(ticks: number): void {
    if (this.following) this.inspectAt(this.tick.value + ticks);
    else this.#goTo(this.tick.value + ticks);
  }

  round(direction: 1 | -1): void {
    const back = this.following ? 1 : TICKS_PER_ROUND;
    this.seek(this.tick.value + (direction > 0 ? TICKS_PER_ROUND : -back));
  }

  /** Shows the ball in the goal that was scored at this tick. */
  showGoal(tick: number): void {
    this.#goTo(tick + 1, true);
  }

  skipToGoal(direction: 1 | -1): void {
    const { goals, ticks } = this.playback;
    const now = this.tick.value;
    const goal =
      direction > 0 ? goals.find(({ tick }) => tick >= now) : goals.findLast(({ tick }) => tick + 1 < now);
    if (goal) this.showGoal(goal.tick);
    else this.seek(direction > 0 ? ticks : 0);
  }

  /** Follows whoever is on turn at this tick. */
  inspectAt(tick: number): void {
    batch(() => {
      this.#goTo(tick);
      this.#followed.value = this.tick.value % TICKS_PER_ROUND;
    });
  }

  /** Follows a player from its next turn, or from its last if the point ends before that. */
  inspect({ side, player }: Turn): void {
    const place = this.#cycle.findIndex((turn) => turn.side === side && turn.player === player);
    if (place < 0) return;
    const now = this.scene.value.moment.tick;
    const next = now + ((place - (now % TICKS_PER_ROUND) + TICKS_PER_ROUND) % TICKS_PER_ROUND);
    const pointEnd = this.playback.goals.find(({ tick }) => tick >= now)?.tick ?? this.playback.ticks;
    this.inspectAt(next > pointEnd && next >= TICKS_PER_ROUND ? next - TICKS_PER_ROUND : next);
  }

  stopInspecting(): void {
    this.#followed.value = undefined;
  }

  #goTo(tick: number, linger = false): void {
    batch(() => {
      this.tick.value = Math.min(Math.max(Math.floor(tick), 0), this.playback.ticks);
      this.#lingering.value = linger;
    });
  }
}
