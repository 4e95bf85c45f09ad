// An answer that is no action, a thrown string and an endless loop come with no stack. To find their
// lines, the game is played again by a copy of the team that notes where it has been.
import { TraceMap } from '@jridgewell/trace-mapping';
import { nearestWord, suggestion } from '../../../common/suggest.ts';
import type { Failure, FailureCause, SourcePlace } from '../../../game/fault.ts';
import { sourceAt } from '../../../pack/script/places.ts';
import type { ScriptCode } from '../../../pack/team-code.ts';
import { type Instrumented, instrument } from './instrument.ts';
import type { Trace } from './tracer.ts';

interface Clue {
  readonly at: number | undefined;
  readonly hint?: string;
  readonly returnedAt?: number;
}

const RETURN_MISSING = 'Is a return missing?';
const LACKING_METHOD: Partial<Record<FailureCause, string>> = {
  'no-players': 'act',
  'no-default-export': 'create',
};

export class FaultLocator {
  readonly #instrumented: Instrumented;
  readonly #map: TraceMap;
  readonly #lineStarts: readonly number[];

  constructor(code: ScriptCode) {
    this.#map = new TraceMap(code.sourceMap);
    this.#lineStarts = [0, ...Array.from(code.factory.matchAll(/\n/g), ({ index }) => index + 1)];
    this.#instrumented = instrument(code.factory, (offset) => this.#placeOf(offset) !== undefined);
  }

  /** An expression for a function from a `Tracer` to the copy's factory. */
  get instrumentedSource(): string {
    return this.#instrumented.source;
  }

  /** A failure with its place and a hint. The trace is of the copy's call that repeated it. */
  explain<Known extends Failure>(failure: Known, trace: Trace): Known {
    const { at, hint, returnedAt } = this.#find(failure, trace);
    const place = failure.line || at === undefined ? undefined : this.#placeOf(at);
    const returned = place && returnedAt !== undefined ? this.#placeOf(returnedAt) : undefined;
    const isElsewhere = returned && (returned.line !== place?.line || returned.file !== place?.file);
    const hints = [failure.hint, hint].filter(Boolean).join(' ') || undefined;
    return { ...failure, ...place, hint: hints, ...(isElsewhere && { callers: [returned] }) };
  }

  #find({ kind, cause, words }: Failure, trace: Trace): Clue {
    if (kind === 'timeout') return { at: trace.loop ?? trace.called };
    const misspelt = words?.includes('undefined') && this.#misspeltRead(trace);
    if (misspelt) return misspelt;
    const lacking = cause && LACKING_METHOD[cause];
    const misnamed = lacking && this.#misspeltMethod(lacking);
    if (misnamed) return misnamed;
    if (kind === 'invalid-action') return this.#originOfAnswer(words, trace);
    if (lacking !== 'act') return { at: trace.threw };
    const cure = 'End create with `return { act(view) { … } };`.';
    return { at: trace.answer?.at, hint: trace.answer?.fellOffEnd ? `${RETURN_MISSING} ${cure}` : cure };
  }

  #originOfAnswer(words: string | undefined, { answer }: Trace): Clue {
    if (!answer) return { at: undefined };
    const { at, fellOffEnd, wasKept, returnedAt } = answer;
    const { listed, lookups } = this.#instrumented;
    const inTable = words && lookups.has(at) ? listed.get(words) : undefined;
    if (inTable !== undefined) return { at: inTable, returnedAt };
    const unset = words === 'undefined' && wasKept ? 'Give it an action in every case.' : undefined;
    return { at, hint: fellOffEnd ? RETURN_MISSING : unset, returnedAt: wasKept ? returnedAt : undefined };
  }

  #misspeltRead({ missing }: Trace): Clue | undefined {
    const { reads } = this.#instrumented;
    const read = missing.findLast(({ name }) => reads.has(name));
    if (!read) return undefined;
    const { path, name, known } = read;
    return { at: reads.get(name), hint: `There is no ${path}.${name}.${suggestion(name, known)}` };
  }

  #misspeltMethod(wanted: string): Clue | undefined {
    const { methods } = this.#instrumented;
    const typed = methods.has(wanted) ? undefined : nearestWord(wanted, [...methods.keys()]);
    return typed
      ? { at: methods.get(typed), hint: `There is one named ${typed}. Did you mean ${wanted}?` }
      : undefined;
  }

  #placeOf(offset: number): SourcePlace | undefined {
    const index = this.#lineStarts.findLastIndex((start) => start <= offset);
    return sourceAt(this.#map, index + 1, offset - this.#lineStarts[index] + 1)?.place;
  }
}
