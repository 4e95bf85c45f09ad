// The training environments, stepped from Python, and their peers.
import { availableParallelism } from 'node:os';
import { packagePath } from '../../common/paths.ts';
import {
  baseRun,
  inFolder,
  type Measurement,
  medianOf,
  millions,
  type Plan,
  timeProgram,
} from './measure.ts';

const GAMES = 1024;
/** Enough further games that their memory is large beside a process's swings. */
const MANY_GAMES = 16 * GAMES;
/** What a user gets by default for that many games. */
const JOBS = Math.min(availableParallelism(), 4);
const SECONDS = 6;
const LEAST_RATIOS = { senses: 0.04, tracked: 0.01 };
const PEERS = { simple_tag: "mpe2's", snake: "PufferLib's" };

async function step(environment: string, games: number, jobs = JOBS, cwd?: string) {
  const args = [packagePath('src/lab/bench/learning.py'), environment, games, jobs, SECONDS].map(String);
  const env = { ...process.env, PYTHONPATH: packagePath('python') };
  const { output, peakMb } = await timeProgram('python3', args, { env, cwd });
  return { perSecond: Number(output.trim().split('\n').at(-1)), peakMb };
}

export async function* learning(plan: Plan): AsyncGenerator<Measurement> {
  const { ticksPerSecond } = await baseRun(plan);
  for (const [observation, least] of Object.entries(LEAST_RATIOS)) {
    const [few, many] = [await step(observation, GAMES), await step(observation, MANY_GAMES)];
    const alone = await step(observation, GAMES, 1);
    yield {
      what: `Training steps, \`${observation}\`, against built in`,
      value: few.perSecond / ticksPerSecond,
      target: { least },
      from: `${millions(few.perSecond)} steps/s (${millions(alone.perSecond)} with \`jobs=1\`) and ${millions(ticksPerSecond)} ticks/s`,
    };
    yield {
      what: `Memory for each further game, \`${observation}\``,
      value: (1024 * (many.peakMb - few.peakMb)) / (MANY_GAMES - GAMES),
      unit: ' KB',
      target: { most: 10 },
      from: `${Math.round(many.peakMb)} and ${Math.round(few.peakMb)} MB`,
    };
  }
}

// In a folder of its own, because importing PufferLib puts a link in the current one.
export const peers = () =>
  inFolder(async function* (folder) {
    for (const [name, owner] of Object.entries(PEERS)) {
      yield await medianOf(async () => {
        const [ours, theirs] = [await step('senses', GAMES, 1), await step(name, GAMES, 1, folder)];
        return {
          what: `\`senses\` with \`jobs=1\`, against ${owner} \`${name}\``,
          value: ours.perSecond / theirs.perSecond,
          target: { least: 1 },
          from: `${millions(ours.perSecond)} and ${millions(theirs.perSecond)} steps/s`,
        };
      });
    }
  });
