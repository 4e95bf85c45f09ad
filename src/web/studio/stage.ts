import { batch, computed, signal } from '@preact/signals';
import type { Playback } from '../../game/playback.ts';
import { CodeError } from '../sandbox/code-error.ts';
import type { Trouble } from '../ui/notice.tsx';
import type { PausePoint } from '../watch/playhead.ts';
import type { ViewState } from '../watch/view-state.ts';
import { Viewing } from '../watch/viewing.ts';
import { readAddress } from './address.ts';
import type { Origin } from './origin.ts';

export interface NamedReplay {
  readonly name: string;
  readonly id: string;
}

interface Shown {
  readonly playback: Playback;
  readonly replay?: NamedReplay;
  readonly origin?: Origin;
}

/** The game on show and what the set-up bar calls it. Once nothing is loading, the two agree. */
export class Stage {
  readonly viewing = new Viewing();
  readonly fixture = signal(readAddress('').fixture);
  /** Set while a replay is on show in place of the fixture. */
  readonly replay = signal<NamedReplay | undefined>(undefined);
  readonly busy = signal(false);
  readonly trouble = signal<(Trouble & { readonly origin?: Origin }) | undefined>(undefined);
  /** Of the game on show. A replay has none. */
  readonly gameOrigin = signal<Origin | undefined>(undefined);
  #loading = new AbortController();
  /** Where the game that is being loaded is to stand. */
  readonly #awaitedAt = signal<PausePoint | undefined>(undefined);
  /** What the bar said when the game on show arrived. */
  #shown = '';

  readonly view = computed((): ViewState => {
    const view = this.viewing.state.value;
    return this.busy.value ? { ...view, at: this.#awaitedAt.value } : view;
  });

  /** Shows what `load` comes up with, unless something else has been asked for by then. `asked` is for a failure. */
  async show(
    failure: string,
    load: (signal: AbortSignal) => Promise<Shown>,
    at?: PausePoint,
    asked?: Origin,
  ): Promise<void> {
    this.#loading.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.#awaitedAt.value = at;
    this.busy.value = true;
    try {
      const { playback, replay, origin } = await load(signal);
      signal.throwIfAborted();
      batch(() => {
        this.trouble.value = undefined;
        this.replay.value = replay;
        this.gameOrigin.value = origin;
        this.viewing.show(playback, at, replay !== undefined);
      });
      this.#shown = this.#named;
    } catch (error) {
      if (signal.aborted) return;
      this.complain(failure, error as Error, asked);
      if (this.#shown !== this.#named) {
        this.viewing.clear();
        this.gameOrigin.value = undefined;
      }
    }
    this.busy.value = false;
  }

  complain(failure: string, error: Error, origin?: Origin): void {
    const title = error instanceof CodeError ? 'Your team cannot be loaded' : failure;
    this.trouble.value = { title, detail: error.message, origin };
  }

  get #named(): string {
    return this.replay.value?.id ?? JSON.stringify(this.fixture.value);
  }
}
