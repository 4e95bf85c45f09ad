// Turns a trap into a fault that names the team's function and, for C, its file and line.
import { TeamFault } from '../../game/result.ts';
import type { WasmBuild } from '../../pack/team-code.ts';

const FRAME = /^ +at (?:(.*) \()?wasm:\/\/wasm\/.*:wasm-function\[\d+\]:(0x[\da-f]+)\)?$/gm;
const RUST_LIBRARY = /^_(R|ZN).*\d_*(std|core|alloc|rustc)/;
const MOST_PLACES = 4;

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

interface Frame {
  readonly name: string;
  /** The file and line, or nothing if the code is not the team's own. */
  readonly place: string;
}

function framesOf({ stack = '' }: Error, lines: WasmBuild['lines']): Frame[] {
  return Array.from(stack.matchAll(FRAME), ([, name = '', offset]) => ({
    // A name follows that of its module, and `UN` puts the side before a C team's.
    name: name.replace(/^.*?\.wasm\./, '').replace(/^EAST/, ''),
    place: lines.findLast(([address]) => address <= Number(offset))?.[1] ?? '',
  }));
}

function whereIn(frames: readonly Frame[], cause: string): string {
  const own = frames.filter(({ place }) => place !== '');
  const named = (own.length > 0 ? own : frames).filter(({ name }) => name !== '' && !RUST_LIBRARY.test(name));
  if (named.length === 0) return cause;
  const [{ place, name }, ...callers] = named;
  const trail = new Set(callers.map((caller) => `\n  called from ${caller.place || caller.name}`));
  return `${place && `${place}: `}${cause}, in ${name}${[...trail].slice(0, MOST_PLACES - 1).join('')}`;
}

export function outOfMemory(memoryMb: number): string {
  return `asked for more than ${memoryMb} MB of memory`;
}

/** `nearlyFull` says that the team's memory has grown almost to its limit. */
export function explainTrap(
  thrown: unknown,
  { lines }: WasmBuild,
  memory: { limitMb: number; nearlyFull: boolean },
): TeamFault {
  if (!(thrown instanceof Error)) return new TeamFault('crash', 'threw an exception that nothing caught');
  const frames = framesOf(thrown, lines);
  // The only frame is then the relay's.
  if (frames.length === 1 && thrown.message.includes('signature mismatch'))
    return new TeamFault('crash', 'act must take five 32-bit integers and return one');
  const passesThrough = (pattern: RegExp) => frames.some(({ name }) => pattern.test(name));
  const deliberate = thrown.message === 'unreachable';
  if (deliberate && (memory.nearlyFull || passesThrough(OUT_OF_MEMORY)))
    return new TeamFault('memory', whereIn(frames, outOfMemory(memory.limitMb)));
  const known = deliberate ? CAUSES.find(([pattern]) => passesThrough(pattern)) : undefined;
  return new TeamFault('crash', whereIn(frames, known?.[1] ?? PLAIN_WORDS[thrown.message] ?? thrown.message));
}
