// What stands between teams and this machine, for commands that warn or refuse.
import type { PackedTeam } from '../pack/team-code.ts';
import { bubblewrap } from '../process/bubblewrap.ts';
import { teamUser } from '../process/team-user.ts';

/** Whether nothing keeps this team from files and the network. Most kinds have a sandbox of their own. */
export function isUnconfined({ code }: PackedTeam): boolean {
  return code.kind === 'program' && code.language !== 'tcl' && !bubblewrap().path;
}

/** Says which isolation is in force, and how to get more. */
export function describeIsolation(): string {
  const { problem } = bubblewrap();
  const user = teamUser();
  if (user)
    return `bubblewrap does not work here, so teams in Python and other programs run as the user ${user.name}. They can use the network, and any file that is open to that user.`;
  return problem
    ? `${problem} Until then, teams in Python and other programs are not isolated: they can use your files and the network.`
    : 'Teams run inside bubblewrap, with no network and no sight of other entries or the results.';
}
