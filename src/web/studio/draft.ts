import { computed, effect, type Signal, signal } from '@preact/signals';
import { isLanguage, type Language, type TeamSource } from '../sandbox/languages.ts';

/** The first is from before there was a choice of language. */
const TEXT_KEYS = { typescript: 'gridsoccer.team', python: 'gridsoccer.team.python' };
const LANGUAGE_KEY = 'gridsoccer.language';

/** The editor's text in each language. Each change is stored at once, and other tabs follow it. */
export class Draft {
  /** False if the browser has refused to store it. */
  readonly stored = signal(true);
  /** Stored for the next visit. Other tabs keep their own. */
  readonly language = signal<Language>('typescript');
  readonly texts: Readonly<Record<Language, Signal<string>>> = {
    typescript: this.#storedText('typescript'),
    python: this.#storedText('python'),
  };
  readonly source = computed(
    (): TeamSource => ({ language: this.language.value, text: this.texts[this.language.value].value }),
  );

  constructor() {
    const language = this.#withStorage(() => localStorage.getItem(LANGUAGE_KEY));
    if (isLanguage(language)) this.language.value = language;
    let known = this.language.value;
    effect(() => {
      const chosen = this.language.value;
      if (chosen !== known) this.#withStorage(() => localStorage.setItem(LANGUAGE_KEY, chosen));
      known = chosen;
    });
  }

  /** Whether the editor still shows this. */
  shows({ language, text }: TeamSource): boolean {
    return language === this.source.value.language && text === this.source.value.text;
  }

  #storedText(language: Language): Signal<string> {
    const ownKey = TEXT_KEYS[language];
    let known = this.#withStorage(() => localStorage.getItem(ownKey)) ?? STARTER_TEAMS[language];
    const text = signal(known);
    text.subscribe((changed) => {
      if (changed !== known) this.#withStorage(() => localStorage.setItem(ownKey, changed));
      known = changed;
    });
    addEventListener('storage', ({ key, newValue }) => {
      if (key !== ownKey || newValue === null) return;
      known = newValue;
      text.value = newValue;
    });
    return text;
  }

  #withStorage<Value>(use: () => Value): Value | undefined {
    try {
      const value = use();
      this.stored.value = true;
      return value;
    } catch {
      this.stored.value = false;
      return undefined;
    }
  }
}
