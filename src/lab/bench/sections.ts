import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../common/paths.ts';
import { RULES } from '../../game/options.ts';
import { writeClass } from './class-folder.ts';
import {
  baseRun,
  compareRun,
  costRatio,
  inFolder,
  type Measurement,
  mediansOf,
  type Plan,
  peakMemory,
  type Run,
  speedRatio,
  timeCommand,
  timeProgram,
} from './measure.ts';

const ORIGINAL_POINTS_PER_GAME = 5;
const CLASS_SIZE = 60;
const PYTHON_CLASS_SIZE = 30;

type Row = readonly [what: string, least: number, run: () => Promise<Run>];

async function againstBase(base: Run, rows: readonly Row[]): Promise<Measurement[]> {
  const findings = [];
  for (const [what, least, run] of rows) findings.push(speedRatio(what, await run(), base, least));
  return findings;
}

async function againstOriginal(program: string, points: number, base: Run): Promise<Measurement> {
  const { output, seconds } = await timeProgram(program, ['-d', '-p', String(points)]);
  const [, west, east] = /(\d+) to (\d+)/.exec(output) ?? [];
  if (!west) throw new Error(`${program} printed no final score`);
  const original = (Number(west) + Number(east)) / seconds;
  return {
    what: 'One core, against ASCII Soccer 2.0',
    value: base.pointsPerSecond / original,
    target: { least: 1.25 },
    from: `${Math.round(base.pointsPerSecond)} and ${Math.round(original)} points/s`,
  };
}

export async function* engine(plan: Plan): AsyncGenerator<Measurement> {
  const { original, games } = plan;
  const rows: Row[] = [
    ['Two cores against one', 1.6, () => compareRun('kickers', 'kickers', games, 'classic', 2)],
    ['`tcl` against `classic`', 0.8, () => compareRun('kickers', 'kickers', games, 'tcl')],
  ];
  yield* await mediansOf(async () => {
    const base = await baseRun(plan);
    const first = original ? [await againstOriginal(original, games * ORIGINAL_POINTS_PER_GAME, base)] : [];
    return [...first, ...(await againstBase(base, rows))];
  });
}

export async function* isolation({ games }: Plan): AsyncGenerator<Measurement> {
  const file = packagePath('src/teams/kickers.ts');
  const row: Row = [
    'From a file and isolated, against built in',
    0.55,
    () => compareRun(file, file, games / 4),
  ];
  yield* await mediansOf(async () => againstBase(await compareRun('kickers', 'kickers', games / 2), [row]));
}

export async function* teams(plan: Plan): AsyncGenerator<Measurement> {
  const rows: Row[] = [
    ['`cows` v `kickers`', 0.1, () => compareRun('cows', 'kickers', plan.games / 10)],
    ...RULES.map(
      (rules): Row => [
        `\`champion\` v \`kickers\`, \`${rules}\``,
        0.0005,
        () => compareRun('champion', 'kickers', plan.games / 600, rules),
      ],
    ),
  ];
  yield* await mediansOf(async () => againstBase(await baseRun(plan), rows));
}

export async function* memory(): AsyncGenerator<Measurement> {
  const peakAt = async (games: number) =>
    (await compareRun('kickers', 'kickers', games, 'classic', availableParallelism())).peakMb;
  const [short, long] = [await peakAt(10_000), await peakAt(100_000)];
  yield costRatio('Peak memory, 100,000 games against 10,000', long, short, 'MB', 1.2);
}

export async function* c(plan: Plan): AsyncGenerator<Measurement> {
  const team = packagePath('test/fixtures/c/kickers');
  // The first run compiles the team.
  await compareRun(team, team, 2);
  const row: Row = ['Kickers in C, against built in', 0.4, () => compareRun(team, team, plan.games / 2)];
  yield* await mediansOf(async () => againstBase(await baseRun(plan), [row]));
}

const holdIn = (folder: string, games: number) =>
  timeCommand(['tournament', join(folder, 'class'), '--games', games, '--out', join(folder, `${games}`)]);

export const programs = (plan: Plan) =>
  inFolder(async function* (folder) {
    const onAllCores = (a: string, b: string, games: number) =>
      compareRun(a, b, games, 'tcl', availableParallelism());
    const [first, second] = writeClass(join(folder, 'class'), PYTHON_CLASS_SIZE, 'py');
    const tcl = packagePath('starters/team.tcl');
    const pythonRun = () => onAllCores(first, second, 1200);
    const rows: Row[] = [
      ['Two Python starters, against built in', 0.01, pythonRun],
      ['Two Tcl starters, against built in', 0.003, () => onAllCores(tcl, tcl, 300)],
    ];
    yield* await mediansOf(async () => againstBase(await onAllCores('kickers', 'kickers', plan.games), rows));
    const python = await pythonRun();
    const held = await holdIn(folder, 10);
    yield speedRatio('Tournament of 30 Python teams, against `compare`', held, python, 0.5);
    yield peakMemory('Its peak memory', held, 1500);
  });

export const tournament = () =>
  inFolder(async function* (folder) {
    const [first, second] = writeClass(join(folder, 'class'), CLASS_SIZE);
    const base = await compareRun(first, second, 17_700, 'tcl', availableParallelism());
    const small = await holdIn(folder, 10);
    yield speedRatio('Tournament of 17,700 games, against `compare`', small, base, 0.8);
  });

export const longTournament = () =>
  inFolder(async function* (folder) {
    writeClass(join(folder, 'class'), CLASS_SIZE);
    const [small, large] = [await holdIn(folder, 10), await holdIn(folder, 100)];
    yield costRatio('Time for ten times the games', large.seconds, small.seconds, 's', 10);
    yield peakMemory('Peak memory at 177,000 games', large, 1000);
  });
