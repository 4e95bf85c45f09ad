import { computed, effect, type Signal, signal } from '@preact/signals';
import { type EditorSource, isLanguage, type StudioLanguage } from '../sandbox/languages.ts';
import { withStorage } from '../ui/storage.ts';

/** The first is from before there was a choice of language. */
const TEXT_KEYS = { typescript: 'gridsoccer.team', python: 'gridsoccer.team.python' };
const LANGUAGE_KEY = 'gridsoccer.language';

/** A draft that other text has taken the place of. */
interface Replacement {
  readonly before: string;
  readonly after: string;
  /** What the new text is, such as its file's name. */
  readonly name: string;
}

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

  readonly #replacements = signal<Partial<Record<StudioLanguage, Replacement>>>({});
  /** Set until the new text is edited. */
  readonly replacement = computed(() => {
    const { language, text } = this.source.value;
    const replacement = this.#replacements.value[language];
    return replacement?.after === text ? replacement : undefined;
  });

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

  replace({ language, text }: EditorSource, name: string): void {
    const before = this.texts[language].value;
    // The editor would change the line ends, which would count as an edit.
    const after = text.replace(/\r\n?/g, '\n');
    if (after === before) return;
    this.#replacements.value = { ...this.#replacements.value, [language]: { before, after, name } };
    this.texts[language].value = after;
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
