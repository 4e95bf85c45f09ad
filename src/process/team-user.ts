// Where bubblewrap does not work, as in an autograder's container, root can still run teams as another user.
import { spawnSync } from 'node:child_process';
import { MachineError } from '../common/errors.ts';
import { bubblewrap } from './bubblewrap.ts';

const VARIABLE = 'GRIDSOCCER_TEAM_USER';

export interface TeamUser {
  readonly name: string;
  readonly uid: number;
  readonly gid: number;
}

function lookUp(name: string): TeamUser {
  const refuse = (reason: string) => new MachineError(`${VARIABLE} names ${name}, ${reason}`);
  if (process.getuid?.() !== 0) throw refuse('but only root can run teams as another user');
  const [uid, gid] = ['-u', '-g'].map((flag) =>
    Number.parseInt(spawnSync('id', [flag, '--', name], { encoding: 'utf8' }).stdout, 10),
  );
  if (Number.isNaN(uid + gid)) throw refuse('and there is no such user');
  if (uid === 0 || gid === 0) throw refuse("who has root's rights");
  return { name, uid, gid };
}

let found: TeamUser | undefined;

/** The user for teams that are programs, if one is named and bubblewrap is not there to do better. */
export function teamUser(): TeamUser | undefined {
  const name = process.env[VARIABLE];
  if (!name || bubblewrap().path) return undefined;
  found ??= lookUp(name);
  return found;
}
