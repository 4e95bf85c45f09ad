import { fileURLToPath } from 'node:url';
import type { PackedTeam } from '../../pack/team-code.ts';
import { PackedSenses } from '../../runtime/packed-senses.ts';
import { executableProgram } from '../../runtime/program/executable.ts';
import type { Program } from '../../runtime/program/protocol.ts';
import { pythonProgram } from '../../runtime/program/python.ts';
import { tclProgram } from '../../runtime/program/tcl.ts';
import type { Limits } from '../limits.ts';

const BUNDLES = fileURLToPath(new URL('../../bundles', import.meta.url));
const SANDBOX = fileURLToPath(new URL('../../bundles/sandbox/main.mjs', import.meta.url));

/** Node, the engine and garbage that is not yet collected need this much beside what teams hold. */
const RUNTIME_MB = 96;

/** Node renamed the flag of its permission model. */
const PERMISSION = process.allowedNodeEnvironmentFlags.has('--permission')
  ? '--permission'
  : '--experimental-permission';

/** The Node process in which script teams run, either both teams of a game or one alone. */
export function sandboxProcess(mode: 'table' | 'solo', { memoryMb }: Limits) {
  return {
    command: process.execPath,
    args: [
      PERMISSION,
      `--allow-fs-read=${BUNDLES}`,
      '--disallow-code-generation-from-strings',
      '--no-warnings',
      `--max-old-space-size=${memoryMb + RUNTIME_MB}`,
      SANDBOX,
      mode,
      String(memoryMb),
    ],
    readable: [process.execPath, BUNDLES],
    slackMb: memoryMb / 2 + RUNTIME_MB,
  };
}

const PROGRAMS = { python: pythonProgram, tcl: tclProgram, any: executableProgram };

/** How to run a team in a process of its own. Throws a `LoadError` if its interpreter is missing. */
export function programFor({ code }: PackedTeam, limits: Limits): Program {
  if (code.kind === 'program') return PROGRAMS[code.language](code);
  const packed = new PackedSenses();
  return {
    ...sandboxProcess('solo', limits),
    preamble: [`team ${JSON.stringify(code)}`],
    runner: true,
    reusable: true,
    outOfMemory: /heap out of memory|Fatal JavaScript (invalid size|out of memory)/,
    turnLine(senses) {
      packed.copy(senses);
      return `act ${packed.place} ${packed.around} ${packed.pointTick} ${packed.nearPair} ${packed.farPair}`;
    },
  };
}
