// The training environments, stepped from Python, and a peer.
import { availableParallelism } from 'node:os';
import { packagePath } from '../../common/paths.ts';
import { baseRun, type Finding, millions, type Plan, timeProgram } from './measure.ts';

const GAMES = 1024;
/** Enough further games that their memory is large beside a process's swings. */
const MANY_GAMES = 16 * GAMES;
/** What a user gets by default for that many games. */
const JOBS = Math.min(availableParallelism(), 4);
const SECONDS = 6;
const LEAST_RATIOS = { senses: 0.04, tracked: 0.01 };

async function step(environment: string, games: number, jobs = JOBS) {
  const args = [packagePath('src/lab/bench/learning.py'), environment, games, jobs, SECONDS].map(String);
  const env = { ...process.env, PYTHONPATH: packagePath('python') };
  const { output, peakMb } = await timeProgram('python3', args, env);
  return { perSecond: Number(output.trim().split('\n').at(-1)), peakMb };
}

export async function* learning(plan: Plan): AsyncGenerator<Finding> {
  const { ticksPerSecond } = await baseRun(plan);
  const speeds: Record<string, number> = {};
  for (const [observation, least] of Object.entries(LEAST_RATIOS)) {
    const [few, many] = [await step(observation, GAMES), await step(observation, MANY_GAMES)];
    const alone = await step(observation, GAMES, 1);
    speeds[observation] = alone.perSecond;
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
  const peer = await step('simple_tag', 1);
  yield {
    what: "`senses` with `jobs=1`, against mpe2's `simple_tag`",
    value: speeds.senses / peer.perSecond,
    target: { least: 1 },
    from: `${millions(speeds.senses)} and ${millions(peer.perSecond)} steps/s`,
  };
}
