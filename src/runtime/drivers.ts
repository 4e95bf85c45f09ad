import { DirectDriver, type NamedDriver } from '../game/driver.ts';
import { infoOf } from '../game/params.ts';
import { builtInTeam } from '../pack/built-in.ts';
import type { TeamCode } from '../pack/team-code.ts';
import { IsolatedDriver } from './script/isolated-driver.ts';
import { trustedDriver } from './script/trusted-driver.ts';
import { WasmDriver } from './wasm/driver.ts';

/**
 * Runs a team in this process, which only a sandbox process may do for one that is not trusted.
 * `trustedRoot` is the folder in which a debugger finds a trusted script's files.
 */
export function createDriver(code: TeamCode, memoryMb: number, trustedRoot?: string): NamedDriver {
  switch (code.kind) {
    case 'built-in': {
      const team = builtInTeam(code.id);
      return Object.assign(new DirectDriver(() => team), { teamInfo: () => infoOf(team) });
    }
    case 'program':
      throw new Error('a program plays only in a process of its own');
    case 'script':
      return trustedRoot === undefined ? new IsolatedDriver(code) : trustedDriver(code, trustedRoot);
    case 'wasm':
      return new WasmDriver(code, memoryMb);
  }
}
