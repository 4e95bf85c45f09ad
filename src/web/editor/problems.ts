import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Failure } from '../../game/fault.ts';
import { pythonProblems } from '../python/client.ts';
import { type EditorSource, isSameSource } from '../sandbox/languages.ts';
import { scriptProblems } from '../script/checker.ts';

const PAUSE_IN_TYPING_MS = 400;
const CHECKS = { typescript: scriptProblems, python: pythonProblems };

interface Findings {
  /** The text that they are about. Their lines mean nothing in another. */
  readonly source: EditorSource;
  readonly failures: readonly Failure[];
}

/** What is wrong with the editor's team: what shows in its text, and what its last run ended with. */
export class Problems {
  readonly #source: ReadonlySignal<EditorSource>;
  readonly #checked = signal<Findings | undefined>(undefined);
  readonly #run = signal<Findings | undefined>(undefined);

  /** Whether the text on show has yet to be checked. */
  readonly checking = computed(() => !this.#current(this.#checked.value));
  readonly ofLastRun = computed(() => this.#current(this.#run.value)?.[0]);
  /** The last run's first. */
  readonly all = computed(() => {
    const ofRun = this.ofLastRun.value;
    const ofText = this.#current(this.#checked.value) ?? [];
    const line = ofRun?.line;
    return ofRun && line ? [ofRun, ...ofText.filter((failure) => failure.line !== line)] : ofText;
  });

  /** The text is checked only while the editor is on show, so that watching never loads the tools. */
  constructor(source: ReadonlySignal<EditorSource>, onShow: ReadonlySignal<boolean>) {
    this.#source = source;
    effect(() => {
      const checked = source.value;
      if (!onShow.value) return undefined;
      const timer = setTimeout(async () => {
        const failures = await CHECKS[checked.language](checked.text);
        if (checked === source.value) this.#checked.value = { source: checked, failures };
      }, PAUSE_IN_TYPING_MS);
      return () => clearTimeout(timer);
    });
  }

  /** A run of this text has ended, with a failure or without. A late one of earlier text changes nothing. */
  ran(source: EditorSource, failure: Failure | undefined): void {
    if (isSameSource(source, this.#source.value))
      this.#run.value = { source, failures: failure ? [failure] : [] };
  }

  #current(findings: Findings | undefined): readonly Failure[] | undefined {
    return findings && isSameSource(findings.source, this.#source.value) ? findings.failures : undefined;
  }
}
