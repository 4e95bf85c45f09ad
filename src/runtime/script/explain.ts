// Turns what a bundled team threw into a fault that points at its author's own files.
import { TraceMap } from '@jridgewell/trace-mapping';
import { describePlace, type Failure } from '../../game/fault.ts';
import { sourceAt } from '../../pack/script/places.ts';
import type { ScriptCode } from '../../pack/team-code.ts';
import { hintForError } from './error-hints.ts';
import type { BundleFailure } from './factory.ts';

const FRAME = /^ {4}at .*gridsoccer-team\.js:(\d+):(\d+)\)?$/gm;

const OUT_OF_MEMORY = /^RangeError: (Array buffer allocation failed|Invalid string length)/;
const NOT_THERE =
  /^ReferenceError: (Date|performance|process|require|fetch|setTimeout|setInterval|Buffer|Intl|structuredClone) /;

/**
 * Rule 99: an error, and what the line that raised it must hold to leave no doubt. A missing `fetch`
 * alone may be a helper that was meant to fetch the ball.
 */
const TRESPASSES: readonly { error: RegExp; line: RegExp; target: string }[] = [
  {
    error: /^ReferenceError: (fetch|WebSocket|EventSource) /,
    line: /\b(fetch|WebSocket|EventSource)\(\s*['"`](https?|wss?):\/\//,
    target: 'the network',
  },
  {
    error: /^ReferenceError: process /,
    line: /process\.(binding|mainModule|getBuiltinModule|dlopen|kill)\b/,
    target: "Node's modules",
  },
  {
    error: /^EvalError: /,
    line: /constructor.*\(\s*['"`].*\b(process|require)\b/,
    target: "the judge's process",
  },
];

/** Returns a function, so that the source map is parsed once for a team that keeps failing. */
export function explainer(code: ScriptCode): (failure: BundleFailure) => Failure {
  let map: TraceMap | undefined;
  return ({ stack = '', ...failure }) => {
    if (failure.kind !== 'crash') return failure;
    map ??= new TraceMap(code.sourceMap);
    const found = Array.from(stack.matchAll(FRAME)).flatMap(
      ([, line, column]) => sourceAt(map as TraceMap, Number(line), Number(column)) ?? [],
    );
    const places = new Map(found.map(({ place }) => [describePlace(place), place]));
    const [where = { file: code.entry }, ...callers] = places.values();
    const error = `${failure.error}: ${failure.words}`;

    const trespass = TRESPASSES.find(
      (known) => known.error.test(error) && known.line.test(found[0]?.text ?? ''),
    );
    if (trespass) return { kind: 'violation', ...where, cause: 'trespass', words: trespass.target };
    const note = NOT_THERE.test(error)
      ? 'a team has plain JavaScript: no clock, timers, network or Node'
      : undefined;
    const kind = OUT_OF_MEMORY.test(error) ? 'memory' : 'crash';
    return { ...failure, kind, ...where, note, hint: failure.hint ?? hintForError(error), callers };
  };
}
