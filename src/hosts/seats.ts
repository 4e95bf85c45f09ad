import { DirectSeat, type Seat } from '../game/seat.ts';
import { builtInTeam } from './built-in.ts';
import { SandboxSeat } from './script/sandbox-seat.ts';
import { trustedSeat } from './script/trusted-seat.ts';
import type { PackedTeam } from './team-code.ts';
import { WasmSeat } from './wasm/seat.ts';

/** A seat that can also load its team without playing. */
export interface HostedSeat extends Seat {
  /** Runs the team's top-level code and returns its name, if it has one. Throws a `TeamFault`. */
  teamName(): string;
}

/** Seats a team in this process. Only a sandbox process may do so for a team that is not trusted. */
export function seatTeam(
  { code, root }: Pick<PackedTeam, 'code' | 'root'>,
  trusted: boolean,
  memoryMb: number,
): HostedSeat {
  switch (code.kind) {
    case 'built-in': {
      const team = builtInTeam(code.id);
      return Object.assign(new DirectSeat(() => team), { teamName: () => team.name });
    }
    case 'program':
      throw new Error('a program plays only in a process of its own');
    case 'script':
      return trusted ? trustedSeat(code, root ?? '.') : new SandboxSeat(code);
    case 'wasm':
      return new WasmSeat(code, memoryMb);
  }
}
