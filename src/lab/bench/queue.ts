// The queue: real workers against local cores, and then how many simulated ones a run can feed.
import { packagePath } from '../../common/paths.ts';
import { costRatio, type Measurement, medianOf, type Run, speedRatio, timeCommand } from './measure.ts';
import { type Server, withServer, withSimulatedWorkers, withWorkers } from './queue-lab.ts';

const SCRIPT_GAMES = 10_000;
const PYTHON_GAMES = 700;
/** Long enough that V8's heap has grown to its working size. */
const SHORT_RUN = 150_000;
const LAB = { workers: 125, coresEach: 8 };
const LAB_CORES = LAB.workers * LAB.coresEach;
const LAB_SECONDS = 20;

function compareStarters(ending: string, games: number, ...flags: (string | number)[]): Promise<Run> {
  const team = packagePath(`starters/team.${ending}`);
  return timeCommand(['compare', team, team, '--games', games, ...flags]);
}

/** Also returns how long a game takes a core. */
async function againstLocal(what: string, ending: string, games: number) {
  const local = await compareStarters(ending, games, '--jobs', 2);
  const queued = await withServer((server) =>
    withWorkers(server, 2, () => compareStarters(ending, games, '--queue', server.url)),
  );
  const measurement = speedRatio(`Two one-core workers against \`--jobs 2\`, ${what}`, queued, local, 0.85);
  return { measurement, gameMs: local.cpuMs / games };
}

/** A run's peak memory and the server's, and what a game costs each, start-up included. */
async function measureRun(server: Server, ending: string, games: number) {
  const before = await server.usage();
  const run = await compareStarters(ending, games, '--queue', server.url);
  const after = await server.usage();
  return {
    seconds: run.seconds,
    peakMb: { run: run.peakMb, server: after.peakMb },
    gameUs: { run: (1000 * run.cpuMs) / games, server: (1000 * (after.cpuMs - before.cpuMs)) / games },
  };
}

async function* memory(): AsyncGenerator<Measurement> {
  const [short, long] = await withServer((server) =>
    withSimulatedWorkers(server, { workers: 4, coresEach: 4, gameMs: 0.1 }, async () => [
      await measureRun(server, 'ts', SHORT_RUN),
      await measureRun(server, 'ts', 10 * SHORT_RUN),
    ]),
  );
  for (const part of ['run', 'server'] as const) {
    const what = `The ${part}'s peak memory on a queue, at ten times the games`;
    yield costRatio(what, long.peakMb[part], short.peakMb[part], 'MB', 1.2);
  }
}

async function* largeLab(gameMs: number): AsyncGenerator<Measurement> {
  const games = 2 * Math.round((LAB_SECONDS * 1000 * LAB_CORES) / gameMs / 2);
  const { seconds, gameUs, peakMb } = await withServer((server) =>
    withSimulatedWorkers(server, { ...LAB, gameMs }, () => measureRun(server, 'py', games)),
  );
  yield {
    what: 'Cores of Python starters that one run can feed',
    value: (1000 * gameMs) / Math.max(gameUs.run, gameUs.server),
    unit: ' cores',
    target: { least: 1000 },
    from: `a game costs a core ${gameMs.toPrecision(2)} ms, the run ${gameUs.run.toPrecision(2)} µs and the server ${gameUs.server.toPrecision(2)} µs`,
  };
  yield {
    what: `Share of ${LAB_CORES.toLocaleString('en-US')} simulated cores kept busy, start-up included`,
    value: LAB_SECONDS / seconds,
    target: { least: 0.75 },
    from: `${games.toLocaleString('en-US')} games in ${seconds.toFixed(1)} s, with ${Math.round(peakMb.run)} MB in the run`,
  };
}

export async function* queue(): AsyncGenerator<Measurement> {
  yield medianOf(async () => (await againstLocal('script teams', 'ts', SCRIPT_GAMES)).measurement);
  const python = await againstLocal('Python teams', 'py', PYTHON_GAMES);
  yield python.measurement;
  yield* memory();
  yield* largeLab(python.gameMs);
}
