import { batch, computed, signal } from '@preact/signals';
import type { Goal, Playback } from '../../game/playback.ts';
import { TURNS, type Turn } from '../../game/position.ts';
import { TICKS_PER_ROUND } from '../../game/team.ts';
import { sceneAt } from '../../terminal/scene.ts';
import { Notes } from './notes.ts';

/** Where a game stands paused. */
export interface PausePoint {
  readonly tick: number;
  /** Whether a player is followed. Except at a goal, that is the one on turn. */
  readonly inspect?: boolean;
  /** Whether it is the goal that led to this tick, and not the kick-off after it. */
  readonly goal?: boolean;
  /** Who is followed at a goal, from 1 to 8 as on the keys. It is the scorer unless this says otherwise. */
  readonly player?: number;
}

export const isSamePlayer = (one: Turn | undefined, other: Turn): boolean =>
  one?.side === other.side && one.player === other.player;

/** A goal is a moment of its own, between the turn that scored it and the next kick-off. */
const timeOf = ({ tick }: Goal) => tick + 0.5;

/** Where we are in one game, and whose eyes we look through. */
export class Playhead {
  readonly playback: Playback;
  readonly notes: Notes;
  /** A whole number of ticks, or the time of a goal. */
  readonly #time = signal(0);
  readonly #end: number;
  /** Seeks land only on this player's turns, and on goals. */
  readonly #followed = signal<Turn | undefined>(undefined);
  readonly #cycle: readonly Turn[];

  /** The ticks played so far. */
  readonly tick = computed(() => Math.ceil(this.#time.value));
  readonly atEnd = computed(() => this.#time.value === this.#end);
  readonly scene = computed(() =>
    sceneAt(this.playback, this.tick.value, this.#time.value < this.tick.value),
  );
  /** Whether the senses of the player on turn are shown. */
  readonly inspecting = computed(() => this.following && !this.scene.value.goal);
  readonly selected = computed(() =>
    this.inspecting.value ? this.scene.value.position.turn : this.#followed.value,
  );

  constructor(playback: Playback, isReplay: boolean) {
    this.playback = playback;
    this.notes = new Notes(playback, isReplay);
    const { goals, ticks, result } = playback;
    const lastGoal = goals.at(-1);
    this.#end = lastGoal?.tick === ticks - 1 && !result.fault ? timeOf(lastGoal) : ticks;
    // The order of turns is fixed, so a tick's place in its round names the player on turn.
    const cycle = Array.from({ length: Math.min(TICKS_PER_ROUND, ticks + 1) }, (_, tick) => tick);
    this.#cycle = cycle.map((tick) => playback.momentAt(tick).position.turn);
  }

  get following(): boolean {
    return this.#followed.value !== undefined;
  }

  get place(): PausePoint {
    const goal = this.#time.value < this.tick.value;
    const selected = goal ? this.selected.value : undefined;
    const player = selected && TURNS.findIndex((turn) => isSamePlayer(selected, turn)) + 1;
    return { tick: this.tick.value, goal, inspect: this.following, player };
  }

  goTo({ tick, inspect, goal, player = 0 }: PausePoint): void {
    batch(() => {
      this.#setTime(goal && this.#goalAt(tick - 1) ? tick - 0.5 : tick);
      const scorer = this.scene.value.goal?.scorer;
      const followed = scorer ? (TURNS[player - 1] ?? scorer) : this.scene.value.position.turn;
      this.#followed.value = inspect ? followed : undefined;
    });
  }

  /** Goes to a tick, or to the followed player's last turn before it, or its first in that point. */
  seek(tick: number): void {
    if (!this.following || tick >= this.playback.ticks) {
      this.#setTime(Math.floor(tick));
      return;
    }
    const last = this.#turnUpTo(tick);
    this.#setTime(last < 0 || this.#goalBetween(last, Math.floor(tick)) ? last + TICKS_PER_ROUND : last);
  }

  /** Moves by one tick, or to a goal on the way. The senses shown pass to whoever is then on turn. */
  step(direction: 1 | -1): void {
    const now = this.#time.value;
    batch(() => {
      this.#moveTowards(direction > 0 ? Math.floor(now) + 1 : Math.ceil(now) - 1);
      if (this.inspecting.value) this.#followed.value = this.scene.value.position.turn;
    });
  }

  /** Moves by a round, or to a goal on the way, and stays with the followed player. */
  round(direction: 1 | -1): void {
    const now = this.#time.value;
    if (!this.following) this.#moveTowards(this.tick.value + direction * TICKS_PER_ROUND);
    else if (direction > 0) this.#moveTowards(this.#turnUpTo(now) + TICKS_PER_ROUND);
    else if (this.#turnUpTo(now - 0.5) >= 0) this.#moveTowards(this.#turnUpTo(now - 0.5));
  }

  /** Shows the ball in the goal that was scored at this tick. */
  showGoal(tick: number): void {
    this.#setTime(tick + 0.5);
  }

  skipToGoal(direction: 1 | -1): void {
    const edge = direction > 0 ? this.playback.ticks : 0;
    const goal = this.#goalBetween(this.#time.value, edge);
    if (goal) this.showGoal(goal.tick);
    else this.seek(edge);
  }

  /** Follows whoever is on turn at this tick. */
  inspectAt(tick: number): void {
    this.goTo({ tick, inspect: true });
  }

  /** Follows a player from its next turn, or from its last if the point ends before that. */
  inspect(player: Turn): void {
    if (!this.#cycle.some((turn) => isSamePlayer(player, turn))) return;
    const now = this.scene.value.moment.tick;
    const next = this.#turnUpTo(now - 1, player) + TICKS_PER_ROUND;
    const pointEnd = this.playback.goals.find(({ tick }) => tick >= now)?.tick ?? this.playback.ticks;
    this.inspectAt(next > pointEnd && next >= TICKS_PER_ROUND ? next - TICKS_PER_ROUND : next);
  }

  stopInspecting(): void {
    this.#followed.value = undefined;
  }

  /** The tick of a player's last turn at or before a time. It is negative before its first. */
  #turnUpTo(time: number, player = this.#followed.value): number {
    const first = this.#cycle.findIndex((turn) => isSamePlayer(player, turn));
    return first + Math.floor((time - first) / TICKS_PER_ROUND) * TICKS_PER_ROUND;
  }

  #goalAt(tick: number): Goal | undefined {
    return this.#goalBetween(tick, tick + 1);
  }

  /** The first that is passed on the way from one time to another. */
  #goalBetween(from: number, to: number): Goal | undefined {
    const { goals } = this.playback;
    const isPassed = (goal: Goal) => (timeOf(goal) - from) * (to - timeOf(goal)) > 0;
    return from < to ? goals.find(isPassed) : goals.findLast(isPassed);
  }

  #moveTowards(tick: number): void {
    const goal = this.#goalBetween(this.#time.value, tick);
    this.#setTime(goal ? timeOf(goal) : tick);
  }

  #setTime(time: number): void {
    this.#time.value = Math.min(Math.max(time, 0), this.#end);
  }
}
