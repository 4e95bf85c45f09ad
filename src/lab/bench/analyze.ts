import { availableParallelism } from 'node:os';
import { packagePath } from '../../common/paths.ts';
import { costRatio, type Measurement, medianOf, speedRatio, timeCommand } from './measure.ts';

const run = (command: string, team: string, games: number, jobs: number) =>
  timeCommand([command, team, team, '--games', games, '--jobs', jobs]);

async function againstCompare(what: string, team: string, games: number, jobs: number): Promise<Measurement> {
  const [analyzed, compared] = [
    await run('analyze', team, games, jobs),
    await run('compare', team, games, jobs),
  ];
  return speedRatio(`\`analyze\` against \`compare\`, ${what}`, analyzed, compared, 0.5);
}

export async function* analyze(): AsyncGenerator<Measurement> {
  const cores = availableParallelism();
  yield medianOf(() => againstCompare('`kickers`', 'kickers', 6000, cores));
  yield againstCompare('from a file', packagePath('src/teams/kickers.ts'), 3000, cores);
  yield againstCompare('Python starters', packagePath('starters/team.py'), 200, cores);
  const manyShortGames = (games: number) =>
    timeCommand(['analyze', 'kickers', 'kickers', '--games', games, '--points', 1, '--jobs', cores]);
  const [short, long] = [await manyShortGames(10_000), await manyShortGames(100_000)];
  yield costRatio('Its peak memory, 100,000 games against 10,000', long.peakMb, short.peakMb, 'MB', 1.2);
}
