import { computed, effect, type Signal, signal } from '@preact/signals';
import { type EditorSource, isLanguage, type StudioLanguage } from '../sandbox/languages.ts';
import { withStorage } from '../ui/storage.ts';

/** The first is from before there was a choice of language. */
const TEXT_KEYS = { typescript: 'gridsoccer.team', python: 'gridsoccer.team.python' };
const LANGUAGE_KEY = 'gridsoccer.language';

/** The editor's text in each language. Each change is stored at once, and other tabs follow it. */
export class Draft {
  /** False if the browser has refused to store it. */
  readonly stored = signal(true);
  /** Stored for the next visit. Other tabs keep their own. */
  readonly language = signal<StudioLanguage>('typescript');
  readonly texts: Readonly<Record<StudioLanguage, Signal<string>>> = {
    typescript: this.#storedText('typescript'),
    python: this.#storedText('python'),
  };
  readonly source = computed(
    (): EditorSource => ({ language: this.language.value, text: this.texts[this.language.value].value }),
  );

  constructor() {
    const language = this.#withStorage((storage) => storage.getItem(LANGUAGE_KEY));
    if (isLanguage(language)) this.language.value = language;
    let known = this.language.value;
    effect(() => {
      const chosen = this.language.value;
      if (chosen !== known) this.#withStorage((storage) => storage.setItem(LANGUAGE_KEY, chosen));
      known = chosen;
    });
  }

  #storedText(language: StudioLanguage): Signal<string> {
    const ownKey = TEXT_KEYS[language];
    let known = this.#withStorage((storage) => storage.getItem(ownKey)) ?? STARTER_TEAMS[language];
    const text = signal(known);
    text.subscribe((changed) => {
      if (changed !== known) this.#withStorage((storage) => storage.setItem(ownKey, changed));
      known = changed;
    });
    addEventListener('storage', ({ key, newValue }) => {
      if (key !== ownKey || newValue === null) return;
      known = newValue;
      text.value = newValue;
    });
    return text;
  }

  #withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
    const used = withStorage(use);
    this.stored.value = used !== undefined;
    return used?.value;
  }
}
