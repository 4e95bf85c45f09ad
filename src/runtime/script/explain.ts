// Turns what a bundled team threw into a fault that points at its author's own files.
import { TraceMap } from '@jridgewell/trace-mapping';
import { type FaultKind, TeamFault } from '../../game/result.ts';
import { placeIn } from '../../pack/script/places.ts';
import type { ScriptCode } from '../../pack/team-code.ts';

const FRAME = /gridsoccer-team\.js:(\d+):(\d+)\)?$/;
const MOST_PLACES = 4;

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

function placesOf(frames: readonly string[], map: TraceMap) {
  return frames.flatMap((frame) => {
    const [, line, column] = FRAME.exec(frame) ?? [];
    return placeIn(map, Number(line), Number(column)) ?? [];
  });
}

/** Returns a function, so that the source map is parsed once for a team that keeps failing. */
export function explainer(code: ScriptCode): (kind: FaultKind, text: string) => TeamFault {
  let map: TraceMap | undefined;
  return (kind, text) => {
    if (kind !== 'crash') return new TeamFault(kind, text);
    map ??= new TraceMap(code.sourceMap);
    const [error, ...frames] = text.split('\n    at ');
    const places = placesOf(frames, map);
    const [where = code.entry, ...callers] = new Set(places.map(({ label }) => label));
    const trail = callers.slice(0, MOST_PLACES - 1).map((caller) => `\n  called from ${caller}`);
    const sourceLine = places[0]?.sourceLine;

    const trespass = TRESPASSES.find((known) => known.error.test(error) && known.line.test(sourceLine ?? ''));
    if (trespass) return new TeamFault('violation', `${where}: reached for ${trespass.target} (rule 99)`);
    const hint = NOT_THERE.test(error)
      ? ' (a team has plain JavaScript: no clock, timers, network or Node)'
      : '';
    return new TeamFault(
      OUT_OF_MEMORY.test(error) ? 'memory' : 'crash',
      `${where}: ${error}${hint}${trail.join('')}`,
    );
  };
}
