// What one broken entry adds to a tournament of Python starters.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeClass } from './class-folder.ts';
import { costRatio, inFolder, type Measurement, timeCommand } from './measure.ts';

const GAMES = 10;

const withBrokenTeam = (size: number, fault: string, statement: string, most: number) =>
  inFolder(async function* (folder): AsyncGenerator<Measurement> {
    const entries = join(folder, 'class');
    const hold = (out: string, forfeits: number) =>
      timeCommand(['tournament', entries, '--games', GAMES, '--out', join(folder, out)], { forfeits });
    writeClass(entries, size, 'py');
    const without = await hold('without', 0);
    writeFileSync(
      join(entries, 'broken.py'),
      `from gridsoccer import Team\nclass Broken(Team):\n    def act(self, view):\n        ${statement}\n`,
    );
    const { seconds } = await hold('with', GAMES * size);
    const what = `Time for ${size} Python teams and one that always ${fault}, against the ${size}`;
    yield costRatio(what, seconds, without.seconds, 's', most);
  });

export const raises = () => withBrokenTeam(5, 'raises', 'return view.ball_distance / 0', 1.15);
export const hangs = () => withBrokenTeam(30, 'hangs', 'while True: pass', 1.33);
