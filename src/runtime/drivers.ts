import { DirectDriver, type Driver } from '../game/driver.ts';
import { builtInTeam } from '../pack/built-in.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { IsolatedDriver } from './script/isolated-driver.ts';
import { trustedDriver } from './script/trusted-driver.ts';
import { WasmDriver } from './wasm/driver.ts';

/** A driver that can also load its team without playing. */
export interface NamedDriver extends Driver {
  /** Runs the team's top-level code and returns its name, if it has one. Throws a `TeamFault`. */
  teamName(): string;
}

/** Calls a team in this process. Only a sandbox process may do so for a team that is not trusted. */
export function createDriver(
  { code, root }: Pick<PackedTeam, 'code' | 'root'>,
  trusted: boolean,
  memoryMb: number,
): NamedDriver {
  switch (code.kind) {
    case 'built-in': {
      const team = builtInTeam(code.id);
      return Object.assign(new DirectDriver(() => team), { teamName: () => team.name });
    }
    case 'program':
      throw new Error('a program plays only in a process of its own');
    case 'script':
      return trusted ? trustedDriver(code, root ?? '.') : new IsolatedDriver(code);
    case 'wasm':
      return new WasmDriver(code, memoryMb);
  }
}
