import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { packagePath } from '../../common/paths.ts';
import { ProcessTree } from '../../process/usage.ts';

const SAMPLE_EVERY_MS = 200;

export interface Timed {
  readonly output: string;
  /** By the clock, start-up included. */
  readonly seconds: number;
  /** Of the process and all that it starts, together. */
  readonly peakMb: number;
  /** Theirs too, up to the last sample. */
  readonly cpuMs: number;
}

export async function timeProgram(
  command: string,
  args: readonly string[],
  options: Pick<SpawnOptions, 'env' | 'cwd'> = {},
): Promise<Timed> {
  const started = performance.now();
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const tree = new ProcessTree(child.pid ?? -1);
  let [peakMb, cpuMs] = [0, 0];
  const sampler = setInterval(() => {
    const usage = tree.usage();
    peakMb = Math.max(peakMb, usage.residentMb);
    cpuMs = Math.max(cpuMs, usage.cpuMs);
  }, SAMPLE_EVERY_MS);
  try {
    const [output, errors, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (status !== 0 && output === '') throw new Error(errors.trim());
    return { output, seconds: (performance.now() - started) / 1000, peakMb, cpuMs };
  } finally {
    clearInterval(sampler);
  }
}

export interface Run extends Timed {
  readonly ticks: number;
  readonly ticksPerSecond: number;
  readonly pointsPerSecond: number;
}

/**
 * Runs a command as a user would, from this checkout or from another that is built.
 * Forfeits end games early, so any other number of them than `forfeits` spoils the run.
 */
export async function timeCommand(
  args: readonly (string | number)[],
  { forfeits: expected = 0, checkout = packagePath('') }: { forfeits?: number; checkout?: string } = {},
): Promise<Run> {
  const command = [join(checkout, 'dist/cli/main.js'), ...args.map(String), '--seed', '1', '--json'];
  const timed = await timeProgram(process.execPath, command);
  const report = JSON.parse(timed.output);
  if (report.rejected?.length || report.held?.length)
    throw new Error(`an entry did not play in: gridsoccer ${args.join(' ')}`);
  let forfeits = (report.forfeitsFor ?? 0) + (report.forfeitsAgainst ?? 0);
  for (const row of report.standings ?? report.grades?.[0].results ?? []) forfeits += row.forfeits;
  if (forfeits !== expected) throw new Error(`${forfeits} forfeits in: gridsoccer ${args.join(' ')}`);
  return {
    ...timed,
    ticks: report.ticks,
    ticksPerSecond: report.ticks / timed.seconds,
    pointsPerSecond: (report.pointsFor + report.pointsAgainst) / timed.seconds,
  };
}

export function compareRun(a: string, b: string, games: number, rules = 'classic', jobs = 1): Promise<Run> {
  const pairs = Math.ceil(games / 2);
  return timeCommand(['compare', a, b, '--games', 2 * pairs, '--rules', rules, '--jobs', jobs]);
}

/** One line of the benchmark's table. */
export interface Measurement {
  readonly what: string;
  readonly value: number;
  readonly unit?: string;
  readonly target: { readonly least: number } | { readonly most: number };
  /** The two figures behind a ratio. */
  readonly from: string;
}

/** A machine's speed drifts, so each round measures both sides of a ratio, and the middle round counts. */
export async function mediansOf(round: () => Promise<Measurement[]>): Promise<Measurement[]> {
  const rounds = [await round(), await round(), await round()];
  return rounds[0].map((_, row) => rounds.map((each) => each[row]).sort((a, b) => a.value - b.value)[1]);
}

export async function medianOf(round: () => Promise<Measurement>): Promise<Measurement> {
  return (await mediansOf(async () => [await round()]))[0];
}

export interface Plan {
  /** The program of ASCII Soccer 2.0. */
  readonly original: string | undefined;
  /** A built checkout of the release. */
  readonly release: string | undefined;
  /** How many the base plays. Slower teams play a share of that. */
  readonly games: number;
}

export function releaseIn({ release }: Plan): string {
  if (release === undefined)
    throw new Error('it needs --release. docs/speed.md says how to make that folder');
  return release;
}

/** What most ratios are taken against: kickers v kickers, built in, under classic, on one core. */
export const baseRun = ({ games }: Plan): Promise<Run> => compareRun('kickers', 'kickers', games);

export const millions = (perSecond: number): string => `${(perSecond / 1e6).toPrecision(3)}M`;

export function speedRatio(what: string, run: Run, base: Run, least: number): Measurement {
  const from = `${millions(run.ticksPerSecond)} and ${millions(base.ticksPerSecond)} ticks/s`;
  return { what, value: run.ticksPerSecond / base.ticksPerSecond, target: { least }, from };
}

/** Of two times or two sizes, where less is better. */
export function costRatio(what: string, cost: number, base: number, unit: string, most: number): Measurement {
  const [first, second] = [cost, base].map((value) => Number(value.toPrecision(3)));
  return { what, value: cost / base, target: { most }, from: `${first} and ${second} ${unit}` };
}

export function peakMemory(what: string, { peakMb }: Timed, most: number): Measurement {
  return { what, value: peakMb, unit: ' MB', target: { most }, from: 'all processes' };
}

/** Gives a section a temporary folder. */
export async function* inFolder(
  section: (folder: string) => AsyncGenerator<Measurement>,
): AsyncGenerator<Measurement> {
  const folder = mkdtempSync(join(tmpdir(), 'gridsoccer-bench-'));
  try {
    yield* section(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
