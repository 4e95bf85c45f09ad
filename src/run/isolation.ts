// What stands between teams and this machine, for commands that warn or refuse.
import type { PackedTeam } from '../pack/team-code.ts';
import { bubblewrap } from '../process/bubblewrap.ts';
import { teamUser } from '../process/team-user.ts';

/** Whether nothing keeps this team from files and the network. Most kinds have a sandbox of their own. */
export function isUnconfined({ code }: PackedTeam): boolean {
  return code.kind === 'program' && code.language !== 'tcl' && !bubblewrap().path;
}

const SYSTEM_NAMES: Partial<Record<NodeJS.Platform, string>> = { win32: 'Windows', darwin: 'macOS' };

/** A warning of what follows from the lack of bubblewrap, if it is lacking. Only Linux is asked to get it. */
export function withoutBubblewrap(consequence: string): string | undefined {
  const { problem } = bubblewrap();
  if (process.platform === 'linux') return problem && `${problem} Until then, ${consequence}`;
  return `On ${SYSTEM_NAMES[process.platform] ?? process.platform}, ${consequence}`;
}

/** Says which isolation is in force, and how to get more. */
export function describeIsolation(): string {
  const user = teamUser();
  if (user)
    return `bubblewrap does not work here, so teams in Python and other programs run as the user ${user.name}. They can use the network, and any file that is open to that user.`;
  return (
    withoutBubblewrap(
      'teams in Python and other programs are not isolated: they can use your files and the network.',
    ) ?? 'Teams run inside bubblewrap, with no network and no sight of other entries or the results.'
  );
}
