import type { PLAYOFF } from '../../api/operations.ts';
import { runPlayoff } from '../../api/playoff.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { printable } from '../../game/text.ts';
import { describeSettings } from '../../terminal/wording.ts';
import { exitingOnInterrupt } from '../interrupts.ts';
import { printJson } from '../output.ts';
import { withProgress } from '../progress.ts';
import { TERMINAL } from '../terminal.ts';

export default async function playoff([folder]: string[], flags: OptionsOf<typeof PLAYOFF>): Promise<void> {
  const result = await exitingOnInterrupt(false, () =>
    withProgress((onProgress) => runPlayoff(folder, { ...flags, onProgress }, TERMINAL)),
  );
  if (flags.json) return printJson(result);
  const [{ name, matches }] = result.rounds;
  console.log(`${name} (${describeSettings(result)})`);
  for (const { teams } of matches) {
    const names = teams.map((team) =>
      printable(`${team.seed}. ${team.name}${team.id === team.name ? '' : ` (${team.id})`}`),
    );
    console.log(`  ${names.join('  v  ')}${teams.length === 1 ? ' has a bye' : ''}`);
  }
  console.log(`${result.tieBreak}\n\nThe games are played. To reveal them, open ${printable(result.page)}`);
}
