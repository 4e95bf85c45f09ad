// Teams as people write them, which are far slower than the starters.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { packagePath, packageText } from '../../common/paths.ts';
import { JOURNAL } from '../../formats/journal.ts';
import {
  inFolder,
  type Measurement,
  medianOf,
  type Plan,
  type Run,
  releaseIn,
  speedRatio,
  timeCommand,
} from './measure.ts';

const TUTORIAL_CODE = { ts: /```ts\n(.*?)```/s, py: /```python\n(.*?)```/s };
const RUBRIC = 'starters/rubric.yml';
/** Against each opponent, to learn how long their games are. */
const SAMPLE_GAMES = 4;
/** A row that only must not get worse may move this far by chance. */
const NO_SLOWER = 0.9;

const evenShare = ({ games }: Plan, divisor: number) => 2 * Math.ceil(games / divisor / 2);

/** The team that the page gives, with the value that it says to paste. */
function writeTutorialTeam(folder: string, ending: keyof typeof TUTORIAL_CODE): string {
  const page = packageText('docs/tutorial.md');
  const [, source] = TUTORIAL_CODE[ending].exec(page) ?? [];
  const [, name, value] = /Paste into .*\n {2}(\w+)\D*(\d+)/.exec(page) ?? [];
  const path = join(folder, `mine.${ending}`);
  writeFileSync(path, source.replace(RegExp(`(?<=\\b${name}\\b\\D*)\\d+`), value));
  return path;
}

async function besideRelease(plan: Plan, team: string, ...flags: (string | number)[]): Promise<[Run, Run]> {
  const command = ['compare', team, 'rollers', ...flags];
  const released = await timeCommand(command, { checkout: releaseIn(plan) });
  const ours = await timeCommand(command);
  if (ours.ticks !== released.ticks) throw new Error(`the release played other games with ${team}`);
  return [ours, released];
}

export async function* heavyScript(plan: Plan): AsyncGenerator<Measurement> {
  const team = packagePath('test/fixtures/speed/thinkers.js');
  const command = ['compare', team, 'kickers', '--games', evenShare(plan, 7500), '--jobs', 1];
  yield medianOf(async () => {
    const [judged, trusted] = [await timeCommand(command), await timeCommand([...command, '--trust'])];
    return speedRatio('A script with a network and playouts, judged against `--trust`', judged, trusted, 0.8);
  });
}

export const tutorial = (plan: Plan) =>
  inFolder(async function* (folder) {
    const team = writeTutorialTeam(folder, 'ts');
    const runs = await besideRelease(plan, team, '--games', evenShare(plan, 600));
    yield speedRatio("The tutorial's team v `rollers`, against the release", ...runs, NO_SLOWER);
  });

export async function* numpy(plan: Plan): AsyncGenerator<Measurement> {
  const team = packagePath('test/fixtures/speed/planners.py');
  const runs = await besideRelease(plan, team, '--games', evenShare(plan, 600), '--points', 3);
  yield speedRatio('A Python team with numpy v `rollers`, against the release', ...runs, NO_SLOWER);
}

const grade = (team: string, rubric: string, out: string, checkout?: string) =>
  timeCommand(['grade', team, '--rubric', rubric, '--out', out], { checkout });

function gradingRatio(what: string, ours: Run, releasedSeconds: number): Measurement {
  const from = `${Math.round(ours.seconds)} and ${Math.round(releasedSeconds)} s`;
  return { what, value: releasedSeconds / ours.seconds, target: { least: 8 }, from };
}

interface ReleasedRubric {
  readonly games: number;
  readonly opponents: readonly { readonly team: string; readonly marks: object }[];
}

/**
 * The release plays `games` against each opponent, and a few of them stand for the rest. The comparison with
 * `rollers` had the same seeds, and so shows whether it would then play that opponent as many again.
 */
async function leastTicksOfRelease(plan: Plan, team: string, folder: string, compared: Run): Promise<number> {
  const released: ReleasedRubric = parse(readFileSync(join(releaseIn(plan), RUBRIC), 'utf8'));
  const [rubric, out] = [join(folder, 'sample.yml'), join(folder, 'sample')];
  writeFileSync(rubric, stringify({ ...released, games: SAMPLE_GAMES, mostGames: SAMPLE_GAMES }));
  await grade(team, rubric, out);
  const lines = readFileSync(join(out, JOURNAL), 'utf8').trim().split('\n');
  const sampleTicks = lines.reduce((sum, line) => sum + (JSON.parse(line).ticks ?? 0), 0);

  const { games, interval } = JSON.parse(compared.output);
  const isTooClose = Object.keys(released.opponents.find((each) => each.team === 'rollers')?.marks ?? {})
    .map((percentage) => Number.parseFloat(percentage) / 100)
    .some((threshold) => interval[0] < threshold && threshold <= interval[1]);
  const furtherTicks = games === released.games && isTooClose ? compared.ticks : 0;
  return (sampleTicks * released.games) / SAMPLE_GAMES + furtherTicks;
}

export const pythonTutorial = (plan: Plan) =>
  inFolder(async function* (folder) {
    const team = writeTutorialTeam(folder, 'py');
    const [ours, released] = await besideRelease(plan, team, '--games', evenShare(plan, 600));
    yield speedRatio("The Python tutorial's team v `rollers`, against the release", ours, released, 2.5);
    yield gradingRatio(
      'Its `grade` on the shipped rubric, against a low estimate for the release on its own',
      await grade(team, packagePath(RUBRIC), join(folder, 'results')),
      (await leastTicksOfRelease(plan, team, folder, released)) / released.ticksPerSecond,
    );
  });

export const fullGrading = (plan: Plan) =>
  inFolder(async function* (folder) {
    const [team, release] = [writeTutorialTeam(folder, 'py'), releaseIn(plan)];
    yield gradingRatio(
      "`grade` of the Python tutorial's team on the shipped rubric, against the release on its own",
      await grade(team, packagePath(RUBRIC), join(folder, 'ours')),
      (await grade(team, join(release, RUBRIC), join(folder, 'released'), release)).seconds,
    );
  });
