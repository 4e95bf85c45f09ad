// A class of 300 script teams, as a Swiss tournament.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRIES } from '../../entries/archive.ts';
import { JOURNAL } from '../../formats/journal.ts';
import { TOURNAMENT_FILES } from '../../results/folder.ts';
import { writeClass } from './class-folder.ts';
import { costRatio, inFolder, peakMemory, timeCommand } from './measure.ts';

const CLASS_SIZE = 300;
/** The usual 14 would take minutes. Fewer games make the site's share of the time larger. */
const ROUNDS = 5;

export const swiss = () =>
  inFolder(async function* (folder) {
    const [entries, out] = [join(folder, 'class'), join(folder, 'results')];
    writeClass(entries, CLASS_SIZE);
    const held = await timeCommand([
      'tournament',
      entries,
      '--format',
      'swiss',
      '--rounds',
      ROUNDS,
      '--out',
      out,
    ]);
    yield peakMemory(`Peak memory of ${CLASS_SIZE} script entries, ${ROUNDS} Swiss rounds`, held, 500);
    // Each of these is the last thing that its stage writes.
    const [loaded, played, reported] = [ENTRIES, JOURNAL, TOURNAMENT_FILES.games].map(
      (name) => statSync(join(out, name)).mtimeMs / 1000,
    );
    yield costRatio('Time for their site, against their games', reported - played, played - loaded, 's', 1);
  });
