// A class of 300 script teams, as a Swiss tournament.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRIES } from '../../entries/archive.ts';
import { JOURNAL } from '../../formats/journal.ts';
import { TOURNAMENT_FILES } from '../../results/folder.ts';
import { writeClass } from './class-folder.ts';
import { timeCommand } from './measure.ts';
import { inFolder } from './sections.ts';

const CLASS_SIZE = 300;
/** The usual 14 would take minutes. Fewer games make the site's share of the time larger. */
const ROUNDS = 5;

export const swiss = () =>
  inFolder(async function* (folder) {
    const [entries, out] = [join(folder, 'class'), join(folder, 'results')];
    writeClass(entries, CLASS_SIZE);
    const { peakMb } = await timeCommand([
      'tournament',
      entries,
      '--format',
      'swiss',
      '--rounds',
      ROUNDS,
      '--out',
      out,
    ]);
    yield {
      what: `Peak memory of ${CLASS_SIZE} script entries, ${ROUNDS} Swiss rounds`,
      value: peakMb,
      unit: ' MB',
      target: { most: 500 },
      from: 'all processes',
    };
    // Each of these is the last thing that its stage writes.
    const [loaded, played, reported] = [ENTRIES, JOURNAL, TOURNAMENT_FILES.games].map(
      (name) => statSync(join(out, name)).mtimeMs / 1000,
    );
    const [games, site] = [played - loaded, reported - played];
    yield {
      what: 'Time for their site, against their games',
      value: site / games,
      target: { most: 1 },
      from: `${Math.round(site)} and ${Math.round(games)} s`,
    };
  });
