import { join } from 'node:path';
import { runLeague } from '../../api/league.ts';
import type { LEAGUE } from '../../api/operations.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { LEAGUE_FILES } from '../../entries/downloads/league.ts';
import { printable } from '../../game/text.ts';
import { stoppingOnInterrupt } from '../interrupts.ts';
import { printJson } from '../output.ts';
import { TERMINAL } from '../terminal.ts';

export default async function league([folder]: string[], options: OptionsOf<typeof LEAGUE>): Promise<void> {
  // No link is printed, since a server's output ends up in a log.
  function listening(url: string): void {
    const lines = [
      `The ladder is at ${url}/`,
      `Your link is in ${join(folder, LEAGUE_FILES.instructorLink)}`,
      `The students' links are in ${join(folder, LEAGUE_FILES.links)}. Send each student theirs alone.`,
      'Ctrl-C stops it, and the same command goes on from there.',
    ];
    if (options.json) printJson({ url });
    else console.log(lines.map(printable).join('\n'));
  }
  await stoppingOnInterrupt(false, (signal) =>
    runLeague(folder, { ...options, signal }, { ...TERMINAL, listening }),
  );
}
