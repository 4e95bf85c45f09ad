// What one broken entry adds to a tournament of Python starters.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeClass } from './class-folder.ts';
import { costRatio, inFolder, type Measurement, timeCommand } from './measure.ts';

interface Trial {
  readonly size: number;
  readonly games: number;
  readonly points: number;
  readonly most: number;
}

const withBrokenTeam = (fault: string, statement: string, { size, games, points, most }: Trial) =>
  inFolder(async function* (folder): AsyncGenerator<Measurement> {
    const entries = join(folder, 'class');
    const command = ['tournament', entries, '--games', games, '--points', points];
    const hold = (out: string, forfeits: number) =>
      timeCommand([...command, '--out', join(folder, out)], { forfeits });
    writeClass(entries, size, 'py');
    const without = await hold('without', 0);
    writeFileSync(
      join(entries, 'broken.py'),
      `from gridsoccer import Team\nclass Broken(Team):\n    def act(self, view):\n        ${statement}\n`,
    );
    const { seconds } = await hold('with', games * size);
    const what = `Time for ${size} Python teams and one that always ${fault}, against the ${size}`;
    yield costRatio(what, seconds, without.seconds, 's', most);
  });

// Many short games, since a few long ones would hide what each fault costs.
export const raises = () =>
  withBrokenTeam('raises', 'return view.ball_distance / 0', { size: 5, games: 60, points: 1, most: 1.15 });
export const hangs = () =>
  withBrokenTeam('hangs', 'while True: pass', { size: 30, games: 10, points: 7, most: 1.33 });
