// What the commands that take a class's submissions share: flags, first lines of output, and Ctrl-C.
import type { Command } from 'commander';
import type { DownloadOptions } from '../entries/arguments.ts';
import { bubblewrap } from '../process/bubblewrap.ts';
import type { ClassAnnouncer, ClassOptions } from '../results/class-run.ts';
import { describeIsolation } from '../run/isolation.ts';
import { count } from '../terminal/wording.ts';
import { addDownloadFlags, announceDownloads, withStudents } from './downloads.ts';
import { stoppingOnInterrupt } from './interrupts.ts';
import { type GameFlags, type JudgeFlags, judgeOptionsFrom, type RunFlags, settingsFrom } from './options.ts';
import { warn } from './output.ts';
import { withProgress } from './progress.ts';
import { queueOptionsFrom } from './queue-flag.ts';
import { addSetFlag, type SetFlags, valuesByTeam } from './set-flag.ts';

export interface ClassFlags extends GameFlags, JudgeFlags, RunFlags, SetFlags, DownloadOptions {
  readonly out: string;
  readonly disqualify?: string[];
  readonly clear?: string[];
}

const WITHOUT_BUBBLEWRAP =
  'Until then, script, C and Tcl teams run in their own sandboxes alone, and teams in Python and other programs are refused unless you give --trust.';

const collect = (id: string, earlier: string[] = []) => [...earlier, id];

export function addClassFlags(command: Command): Command {
  return addSetFlag(addDownloadFlags(command), 'ID')
    .requiredOption('--out <folder>', 'where the journal, the entries and the reports are kept')
    .option('--disqualify <id>', 'make an entry forfeit every game, from now on (may be repeated)', collect)
    .option('--clear <id>', "lift an entry's disqualification or violation (may be repeated)", collect)
    .option('--trust', 'admit Python and other programs even where bubblewrap does not work');
}

export function classOptionsFrom(flags: ClassFlags, typed: readonly string[]): ClassOptions {
  const { out, seed, jobs, disqualify, clear, roster, names } = flags;
  // With no seed given, a run that resumes takes the journal's.
  return {
    ...settingsFrom(flags),
    ...judgeOptionsFrom(flags),
    ...queueOptionsFrom(flags),
    out,
    seed,
    jobs,
    disqualify,
    clear,
    roster,
    names,
    params: valuesByTeam(flags, typed[0]),
  };
}

export function classAnnouncer({ json }: ClassFlags): ClassAnnouncer {
  // With --json the rejects are in the result too, and standard output is for that alone.
  const report = json ? console.error : console.log;
  return {
    found: (found) => announceDownloads(found, report),
    admitted({ entries, rejected, ignored, copies }) {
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
      for (const ids of copies.identical) warn(`these are identical: ${ids.join(', ')}`);
      for (const { id, team } of entries) for (const warning of team.warnings) warn(`${id}: ${warning}`);
    },
  };
}

/** Says which isolation is in force, and does a run with a progress bar. Resolves to nothing after Ctrl-C. */
export function runResumably<Value>(
  { trust }: ClassFlags,
  run: (controls: Pick<ClassOptions, 'signal' | 'onProgress'>) => Promise<Value>,
): Promise<Value | undefined> {
  const { problem } = bubblewrap();
  if (problem) warn(trust ? describeIsolation() : `${problem} ${WITHOUT_BUBBLEWRAP}`);
  else console.error(describeIsolation());

  return stoppingOnInterrupt(false, async (signal) => {
    try {
      return await withProgress((onProgress) => run({ signal, onProgress }));
    } catch (error) {
      if (!signal.aborted) throw error;
      console.error('Stopped. The games played so far are kept: run the same command to go on.');
      return undefined;
    }
  });
}
