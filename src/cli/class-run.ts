// What the commands that take a class's submissions print first.
import type { ClassCaller } from '../api/class-caller.ts';
import { groupBy } from '../common/group.ts';
import { printableLines } from '../game/text.ts';
import { type Awaiting, describeSettlements, keysAmong } from '../results/awaiting.ts';
import { type ClassRun, subjectsIn } from '../results/class-run.ts';
import { describeIsolation, withoutBubblewrap } from '../run/isolation.ts';
import { count } from '../terminal/wording.ts';
import { announceDownloads, withStudents } from './downloads.ts';
import { warn } from './output.ts';
import { TERMINAL } from './terminal.ts';

const WITHOUT_BUBBLEWRAP =
  'script, C and Tcl teams run in their own sandboxes alone, and teams in Python and other programs are refused unless you give --trust.';

/** Each held entry under the key that the decisions file has for it, with the reason and the lines that settle it. */
function heldLines(awaiting: readonly Awaiting[], run: ClassRun): string[] {
  const keyOf = keysAmong(subjectsIn(run));
  const [are, them] = awaiting.length === 1 ? ['is', 'it'] : ['are', 'them'];
  return [
    `${count(awaiting.length, 'entry', 'entries')} ${are} held. Decide on ${them} in ${run.decisions.path}, and run the same command again:`,
    ...groupBy(awaiting, (held) => held.reason + describeSettlements(held)).flatMap((alike) => [
      ...alike.map((held) => `  ${keyOf(held) === held.id ? '' : `${keyOf(held)}: `}${withStudents(held)}`),
      `    ${alike[0].reason.replaceAll('\n', '\n    ')}`,
      `    Choices: ${describeSettlements(alike[0])}`,
    ]),
  ];
}

/** Says which isolation is in force, and returns what reports on the class as it is read. */
export function announceClass({ json, trust }: { json?: boolean; trust?: boolean }): ClassCaller {
  const warning = withoutBubblewrap(WITHOUT_BUBBLEWRAP);
  if (warning) warn(trust ? describeIsolation() : warning);
  else console.error(describeIsolation());

  // With --json the rejects are in the result too, and standard output is for that alone.
  const report = json ? console.error : console.log;
  return {
    ...TERMINAL,
    held(awaiting, run) {
      if (awaiting.length > 0) report(printableLines(`${heldLines(awaiting, run).join('\n')}\n`));
    },
    found: (found) => announceDownloads(found, report),
    admitted({ rejected, ignored, copies }) {
      const lines = rejected
        .filter(({ absent }) => !absent)
        .map((each) => `  ${withStudents(each)}: ${each.message.replaceAll('\n', '\n    ')}`);
      if (lines.length > 0)
        report(`${count(lines.length, 'entry', 'entries')} did not load:\n${lines.join('\n')}\n`);
      const absent = rejected.filter(({ absent }) => absent).map(({ id }) => `  ${id}`);
      if (absent.length > 0)
        report(`${count(absent.length, 'student')} handed in nothing:\n${absent.join('\n')}\n`);
      for (const reason of new Set(ignored.map(({ message }) => message))) {
        const ids = ignored.filter(({ message }) => message === reason).map(({ id }) => id);
        console.error(`Left out, as ${reason}: ${ids.join(', ')}`);
      }
      if (copies.builtIn.length > 0) warn(`these import the built-in teams: ${copies.builtIn.join(', ')}`);
      if (copies.accepted.length > 0)
        warn(`these play like a strong built-in team, and are let in: ${copies.accepted.join(', ')}`);
      const identical = new Set(copies.identical.map((ids) => ids.join(', ')));
      for (const ids of identical) warn(`these are identical: ${ids}`);
      for (const ids of copies.alike.map((group) => group.join(', ')))
        if (!identical.has(ids)) warn(`these play alike: ${ids}`);
    },
  };
}
