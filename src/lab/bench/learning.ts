// The training environments, stepped from Python, and their peers.
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../common/paths.ts';
import { NETWORK_JSON } from '../../teams/learner/network.ts';
import {
  baseRun,
  inFolder,
  type Measurement,
  medianOf,
  millions,
  type Plan,
  releaseIn,
  timeProgram,
} from './measure.ts';

const GAMES = 1024;
/** Enough further games that their memory is large beside a process's swings. */
const MANY_GAMES = 16 * GAMES;
/** What a user gets by default for that many games. */
const JOBS = Math.min(availableParallelism(), 4);
const SECONDS = 3;
const LEAST_RATIOS = { senses: 0.04, tracked: 0.01 };
const PEERS = { simple_tag: "mpe2's", snake: "PufferLib's" };

/** As `learn.export_team` writes it. */
const EXPORTED_TEAM = `import { networkPolicy } from 'gridsoccer/kit';
import network from './network.json' with { type: 'json' };

export default {
  name: "Exported",
  create: (setup) => networkPolicy(setup, network),
};
`;

interface Stepping {
  readonly games?: number;
  readonly jobs?: number;
  readonly opponent?: string;
  readonly checkout?: string;
  readonly cwd?: string;
}

async function step(environment: string, stepping: Stepping = {}) {
  const { games = GAMES, jobs = JOBS, opponent = 'kickers', checkout = packagePath(''), cwd } = stepping;
  const args = [packagePath('src/lab/bench/learning.py'), environment, opponent, games, jobs, SECONDS];
  const env = { ...process.env, PYTHONPATH: join(checkout, 'python'), PYTHONDONTWRITEBYTECODE: '1' };
  const { output, peakMb } = await timeProgram('python3', args.map(String), { env, cwd });
  return { perSecond: Number(output.trim().split('\n').at(-1)), peakMb };
}

function stepsRatio(what: string, ours: { perSecond: number }, base: { perSecond: number }, least: number) {
  const from = `${millions(ours.perSecond)} and ${millions(base.perSecond)} steps/s`;
  return { what, value: ours.perSecond / base.perSecond, target: { least }, from };
}

export async function* learning(plan: Plan): AsyncGenerator<Measurement> {
  const { ticksPerSecond } = await baseRun(plan);
  for (const [observation, least] of Object.entries(LEAST_RATIOS)) {
    const [usual, alone] = [await step(observation), await step(observation, { jobs: 1 })];
    yield {
      what: `Training steps, \`${observation}\`, against built in`,
      value: usual.perSecond / ticksPerSecond,
      target: { least },
      from: `${millions(usual.perSecond)} steps/s (${millions(alone.perSecond)} with \`jobs=1\`) and ${millions(ticksPerSecond)} ticks/s`,
    };
  }
}

export async function* learningMemory(): AsyncGenerator<Measurement> {
  for (const observation of Object.keys(LEAST_RATIOS)) {
    const [few, many] = [await step(observation), await step(observation, { games: MANY_GAMES })];
    yield {
      what: `Memory for each further game, \`${observation}\``,
      value: (1024 * (many.peakMb - few.peakMb)) / (MANY_GAMES - GAMES),
      unit: ' KB',
      target: { most: 10 },
      from: `${Math.round(many.peakMb)} and ${Math.round(few.peakMb)} MB`,
    };
  }
}

export const tracked = (plan: Plan) =>
  inFolder(async function* (folder) {
    for (const [opponent, least] of Object.entries({ kickers: 1.5, learner: 2.5 })) {
      const what = `\`tracked\` training steps v \`${opponent}\`, against the release`;
      yield await medianOf(async () => {
        const released = await step('tracked', { opponent, checkout: releaseIn(plan) });
        return stepsRatio(what, await step('tracked', { opponent }), released, least);
      });
    }
    writeFileSync(join(folder, 'team.js'), EXPORTED_TEAM);
    writeFileSync(join(folder, 'network.json'), NETWORK_JSON);
    yield stepsRatio(
      'The same v that network from a file, against built in',
      await step('tracked', { opponent: folder }),
      await step('tracked', { opponent: 'learner' }),
      0.8,
    );
  });

// In a folder of its own, because importing PufferLib puts a link in the current one.
export const peers = () =>
  inFolder(async function* (folder) {
    for (const [name, owner] of Object.entries(PEERS)) {
      yield await medianOf(async () => {
        const [ours, theirs] = [
          await step('senses', { jobs: 1 }),
          await step(name, { jobs: 1, cwd: folder }),
        ];
        return stepsRatio(`\`senses\` with \`jobs=1\`, against ${owner} \`${name}\``, ours, theirs, 1);
      });
    }
  });
