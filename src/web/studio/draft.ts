import { signal } from '@preact/signals';

const KEY = 'gridsoccer.team';

/** The text in the editor. Each change is stored at once, and other tabs follow it. */
export class Draft {
  readonly source = signal(STARTER_TEAM);
  /** False if the browser has refused to store it. */
  readonly stored = signal(true);

  constructor() {
    this.#withStorage(() => {
      this.source.value = localStorage.getItem(KEY) ?? STARTER_TEAM;
    });
    let known = this.source.value;
    this.source.subscribe((source) => {
      if (source !== known) this.#withStorage(() => localStorage.setItem(KEY, source));
      known = source;
    });
    addEventListener('storage', ({ key, newValue }) => {
      if (key !== KEY || newValue === null) return;
      known = newValue;
      this.source.value = newValue;
    });
  }

  #withStorage(use: () => void): void {
    try {
      use();
      this.stored.value = true;
    } catch {
      this.stored.value = false;
    }
  }
}
