import type { TeamCode } from '../../pack/team-code.ts';
import { PackedSenses } from '../../runtime/packed-senses.ts';
import { executableProgram } from '../../runtime/program/executable.ts';
import type { Program } from '../../runtime/program/protocol.ts';
import { pythonProgram } from '../../runtime/program/python.ts';
import { tclProgram } from '../../runtime/program/tcl.ts';
import type { Limits } from '../limits.ts';
import { sandboxLaunch } from '../sandbox/launch.ts';

const PROGRAMS = { python: pythonProgram, tcl: tclProgram, any: executableProgram };

/** How to run a team in a process of its own. Throws a `LoadError` if its interpreter is missing. */
export function programFor(code: TeamCode, limits: Limits): Program {
  if (code.kind === 'program') return PROGRAMS[code.language](code);
  const packed = new PackedSenses();
  return {
    ...sandboxLaunch('separate', limits.memoryMb),
    preamble: [`team ${JSON.stringify(code)}`],
    isOurs: true,
    reusable: true,
    outOfMemory: /heap out of memory|Fatal JavaScript (invalid size|out of memory)/,
    turnLine(senses) {
      packed.copy(senses);
      return `act ${packed.place} ${packed.around} ${packed.pointTick} ${packed.nearPair} ${packed.farPair}`;
    },
  };
}
