// Turns a trap into a fault that names the team's function and, for C, its file and line.
import type { Failure, SourcePlace } from '../../game/fault.ts';
import type { WasmBuild } from '../../pack/team-code.ts';

const FRAME = /^ +at (?:(.*) \()?wasm:\/\/wasm\/.*:wasm-function\[\d+\]:(0x[\da-f]+)\)?$/gm;
const RUST_LIBRARY = /^_(R|ZN).*\d_*(std|core|alloc|rustc)/;

/** Where our C support and Rust's library give up when the memory can grow no more. */
const OUT_OF_MEMORY = /gridsoccer_out_of_memory|handle_alloc_error|rust_oom/;

/** A deliberate trap says only "unreachable". The function that it is in says why. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/__ubsan_handle_type_mismatch/, 'used a null pointer'],
  [/__assert_fail$/, 'an assertion failed'],
  [/rust_panic|core.*panicking/, 'panicked'],
  [/(^|\.)abort$/, 'called abort()'],
];

const BAD_POINTER = 'called a bad function pointer';

const PLAIN_WORDS: Readonly<Record<string, string>> = {
  'memory access out of bounds': 'memory access out of bounds (a bad pointer or index, or a full stack)',
  'Maximum call stack size exceeded': 'the stack is full (endless recursion?)',
  // Later versions of Node tell these two apart.
  'null function or function signature mismatch': BAD_POINTER,
  'null function': BAD_POINTER,
  'function signature mismatch': BAD_POINTER,
  unreachable: 'reached code that must never run',
};

interface StackFrame {
  readonly name: string;
  /** The file and line, or nothing if the code is not the team's own. */
  readonly place: string;
}

function framesOf({ stack = '' }: Error, lines: WasmBuild['lines']): StackFrame[] {
  return Array.from(stack.matchAll(FRAME), ([, name = '', offset]) => ({
    // A name follows that of its module, and `UN` puts the side before a C team's.
    name: name.replace(/^.*?\.wasm\./, '').replace(/^EAST/, ''),
    place: lines.findLast(([address]) => address <= Number(offset))?.[1] ?? '',
  }));
}

function placeOf({ name, place }: StackFrame): SourcePlace {
  const colon = place.lastIndexOf(':');
  return place ? { file: place.slice(0, colon), line: Number(place.slice(colon + 1)) } : { function: name };
}

function whereIn(frames: readonly StackFrame[]): Partial<Failure> {
  const own = frames.filter(({ place }) => place !== '');
  const named = (own.length > 0 ? own : frames).filter(({ name }) => name !== '' && !RUST_LIBRARY.test(name));
  if (named.length === 0) return {};
  const [innermost, ...outer] = named;
  const callers = new Map(outer.map((frame) => [frame.place || frame.name, placeOf(frame)]));
  return { ...placeOf(innermost), function: innermost.name, callers: [...callers.values()] };
}

/** `nearlyFull` says that the team's memory has grown almost to its limit. */
export function explainTrap(
  thrown: unknown,
  { lines }: WasmBuild,
  memory: { limitMb: number; nearlyFull: boolean },
): Failure {
  if (!(thrown instanceof Error)) return { kind: 'crash', cause: 'uncaught-exception' };
  const frames = framesOf(thrown, lines);
  // The only frame is then the relay's.
  if (frames.length === 1 && thrown.message.includes('signature mismatch'))
    return { kind: 'crash', cause: 'act-signature' };
  const passesThrough = (pattern: RegExp) => frames.some(({ name }) => pattern.test(name));
  const deliberate = thrown.message === 'unreachable';
  if (deliberate && (memory.nearlyFull || passesThrough(OUT_OF_MEMORY)))
    return {
      kind: 'memory',
      limit: { name: 'memoryMb', value: memory.limitMb },
      cause: 'memory-refused',
      ...whereIn(frames),
    };
  const known = deliberate ? CAUSES.find(([pattern]) => passesThrough(pattern)) : undefined;
  return {
    kind: 'crash',
    words: known?.[1] ?? PLAIN_WORDS[thrown.message] ?? thrown.message,
    ...whereIn(frames),
  };
}
