// An answer that is no action, a thrown string and an endless loop come with no stack. To find their
// lines, the game is played again by a copy of the team that notes where it has been.
import { TraceMap } from '@jridgewell/trace-mapping';
import { nearestWord, suggestion } from '../../../common/suggest.ts';
import type { Fault } from '../../../game/result.ts';
import { placeIn } from '../../../pack/script/places.ts';
import type { ScriptCode } from '../../../pack/team-code.ts';
import { type Instrumented, instrument } from './instrument.ts';
import type { Trace } from './tracer.ts';

interface Finding {
  readonly at: number | undefined;
  readonly hint?: string;
}

/** What a team lacks, by how its fault says so. */
const REQUIRED = { act: /must return an object with an act method/, create: /a name and a create function/ };

export class FaultLocator {
  readonly #code: ScriptCode;
  readonly #instrumented: Instrumented;
  readonly #map: TraceMap;
  readonly #lineStarts: readonly number[];

  constructor(code: ScriptCode) {
    this.#code = code;
    this.#map = new TraceMap(code.sourceMap);
    this.#lineStarts = [0, ...Array.from(code.factory.matchAll(/\n/g), ({ index }) => index + 1)];
    this.#instrumented = instrument(code.factory, (offset) => this.#placeOf(offset) !== undefined);
  }

  /** An expression for a function from a `Tracer` to the copy's factory. */
  get instrumentedSource(): string {
    return this.#instrumented.source;
  }

  /** The message of a fault, with its place and a hint. The trace is of the copy's call that repeated it. */
  explain(fault: Pick<Fault, 'kind' | 'message'>, trace: Trace): string {
    const { at, hint } = this.#find(fault, trace);
    const [first, ...callers] = fault.message.split('\n  called from ');
    const isPlaced = /^.+?:\d+:\d+: /.test(first);
    const place = isPlaced || at === undefined ? undefined : this.#placeOf(at);
    const bare = first.startsWith(`${this.#code.entry}: `) ? first.slice(this.#code.entry.length + 2) : first;
    const line = (place ? `${place}: ${bare}` : first) + (hint ? `. ${hint}` : '');
    return [line, ...callers].join('\n  called from ');
  }

  #find({ kind, message }: Pick<Fault, 'kind' | 'message'>, trace: Trace): Finding {
    if (kind === 'timeout') return { at: trace.loop ?? trace.called };
    const misspelt = message.includes('undefined') && this.#misspeltRead(trace);
    if (misspelt) return misspelt;
    const [lacking] = Object.entries(REQUIRED).find(([, pattern]) => pattern.test(message)) ?? [];
    const misnamed = lacking && this.#misspeltMethod(lacking);
    if (misnamed) return misnamed;
    if (kind === 'invalid-action' || lacking === 'act')
      return { at: trace.returned, hint: trace.fellOffEnd ? 'Is a return missing?' : undefined };
    return { at: trace.threw };
  }

  #misspeltRead({ missing }: Trace): Finding | undefined {
    const { reads } = this.#instrumented;
    const read = missing.findLast(({ name }) => reads.has(name));
    if (!read) return undefined;
    const { path, name, known } = read;
    return { at: reads.get(name), hint: `There is no ${path}.${name}.${suggestion(name, known)}` };
  }

  #misspeltMethod(wanted: string): Finding | undefined {
    const { methods } = this.#instrumented;
    const typed = methods.has(wanted) ? undefined : nearestWord(wanted, [...methods.keys()]);
    return typed
      ? { at: methods.get(typed), hint: `There is one named ${typed}. Did you mean ${wanted}?` }
      : undefined;
  }

  #placeOf(offset: number): string | undefined {
    const index = this.#lineStarts.findLastIndex((start) => start <= offset);
    return placeIn(this.#map, index + 1, offset - this.#lineStarts[index] + 1)?.label;
  }
}
