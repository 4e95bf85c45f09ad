import { INCLUDE_FOLDER, TEAM_FOLDER } from './toolchain.ts';

const STACK_BYTES = 2 ** 20;

/** The parts of POSIX that wasi-libc offers only when asked. */
const EMULATED = ['signal', 'getpid', 'process-clocks'];

const IN_ADVANCE = ['stdio', 'stdlib', 'string', 'time'].flatMap((name) => ['-include', `${name}.h`]);

export const COMPILE_FLAGS = [
  ...['-O1', '-DEAST_TEAM', `-I${INCLUDE_FOLDER}`, `-idirafter${TEAM_FOLDER}`],
  // The linker then sees the team whole, and can bridge a call to a function that was never declared.
  '-flto',
  // What compilers of the day let pass, or did without being asked.
  ...['-Wno-everything', '-fms-extensions', '-fwrapv', '-fno-strict-aliasing', '-fno-finite-loops'],
  ...['-ftrivial-auto-var-init=zero', '-fno-strict-float-cast-overflow'],
  // Address 0 is ordinary memory in WebAssembly, so a null pointer would go unnoticed.
  ...['-Xclang', '-fsanitize=null', '-Xclang', '-fsanitize-minimal-runtime'],
  // soccer.h marks the field's size, so that this warning tells us which files use it.
  ...['-Wdeprecated-pragma', '-Wsystem-headers'],
  ...['-ferror-limit=500', '-fno-caret-diagnostics', '-gdwarf-4', '-gline-tables-only'],
  // A team must play the same whenever it was compiled.
  ...['-D__DATE__="Jan  1 1970"', '-D__TIME__="00:00:00"', `-fmacro-prefix-map=${TEAM_FOLDER}=`],
  ...EMULATED.map((part) => `-D_WASI_EMULATED_${part.replace('-', '_').toUpperCase()}`),
];

const C = ['-xc', '-std=gnu17', '-fgnu89-inline'];

export const DIALECT_FLAGS = {
  c: [...C, ...IN_ADVANCE],
  /** For C that has its own idea of a name in those headers, such as `char *malloc();` or `int time;`. */
  'bare c': C,
  'c++': ['-xc++', '-std=gnu++20', '-fno-exceptions', '-fno-strict-return', ...IN_ADVANCE],
};
export type Dialect = keyof typeof DIALECT_FLAGS;

export const SUPPORT_FLAGS = ['-O2', '-c', '-DEAST_TEAM', '-fvisibility=hidden'];

export const LINK_FLAGS = [
  ...['-O1', '-mexec-model=reactor', '-Wl,--lto-O1,--fatal-warnings,--error-limit=100,--wrap=fclose'],
  // With the stack first, one that overflows traps instead of writing over the team's data.
  `-Wl,--stack-first,-z,stack-size=${STACK_BYTES}`,
  '-lc-printscan-long-double',
  ...EMULATED.map((part) => `-lwasi-emulated-${part}`),
];
