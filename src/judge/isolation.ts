// What stands between teams and this machine, for commands that warn or refuse.
import type { PackedTeam } from '../pack/team-code.ts';
import { workingBubblewrap } from '../process/bubblewrap.ts';

/** Whether only bubblewrap keeps this team from files and the network. The others have a sandbox of their own. */
export function needsBubblewrap({ code }: PackedTeam): boolean {
  return code.kind === 'program' && code.language !== 'tcl';
}

/** One sentence that says which isolation is in force. */
export function describeIsolation(): string {
  return workingBubblewrap()
    ? 'Teams run inside bubblewrap, with no network and no sight of other entries or the results.'
    : 'bubblewrap is missing or does not work here, so teams in Python and other programs are not isolated: they can use your files and the network.';
}
