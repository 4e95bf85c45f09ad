import { Command } from 'commander';
import type { Fault } from '../../game/fault.ts';
import { faultsOf } from '../../game/result.ts';
import { otherSide } from '../../game/team.ts';
import { printable } from '../../game/text.ts';
import type { Limits } from '../../judge/limits.ts';
import { pathOfBuiltIn } from '../../pack/pack.ts';
import { namesBuiltIn } from '../../pack/team-argument.ts';
import { loadTeam } from '../../run/load.ts';
import { commandToReplay, flagOf } from '../../run/replay-command.ts';
import { type Trial, type TrialGame, tryTeam } from '../../schedule/check.ts';
import { describeFault, describeSettings, nameWithValues } from '../../terminal/wording.ts';
import { exitingOnInterrupt } from '../interrupts.ts';
import {
  addExamples,
  addGameFlags,
  addLimitFlags,
  type GameFlags,
  judgeOptionsFrom,
  settingsFrom,
} from '../options.ts';
import { printJson, warnAbout } from '../output.ts';
import { addSetFlag, applySetFlag, type SetFlags } from '../set-flag.ts';

const WOULD_FORFEIT = 1;

interface CheckFlags extends GameFlags, Limits, SetFlags {
  readonly json?: boolean;
}

const milliseconds = (ms: number) => `${ms >= 100 ? Math.round(ms) : Number(ms.toPrecision(2))} ms`;

const flagAdvice = ({ limit }: Fault): string[] =>
  limit ? [`    if it really needs more, raise ${flagOf(limit.name)}, here and in the tournament`] : [];

function gameLines({ opponent, side, result }: TrialGame, path: string, limits: Limits): string[] {
  const outcome = result.winner === null ? 'drew' : result.winner === side ? 'won' : 'lost';
  const score = `${result[side].score}-${result[otherSide(side)].score}`;
  const how = result.ending === 'points' ? '' : ` by ${result.ending}`;
  const [west, east] = side === 'west' ? [path, opponent] : [opponent, path];
  return [
    `  as ${side} against ${opponent.padEnd(8)} ${outcome} ${score}${how}`,
    ...faultsOf(result).flatMap((fault) => [
      `    ${fault === result.fault ? '' : 'in gameOver, which changes no result: '}${describeFault(fault).replaceAll('\n', '\n    ')}`,
      ...flagAdvice(fault),
      `    see it: ${commandToReplay(west, east, result, limits)}`,
    ]),
  ];
}

function measureLines({ measures }: Trial, limits: Limits): string[] {
  if (!measures) return [];
  return [
    '',
    `  Time per turn  ${milliseconds(measures.averageTurnMs)} on average (limit ${limits.averageMs} ms)`,
    `  Slowest turn   ${milliseconds(measures.slowestTurnMs)} (limit ${limits.turnMs} ms)`,
    `  Loading        ${milliseconds(measures.loadMs)} (limit ${limits.loadMs} ms)`,
    `  Seed repeats   ${measures.repeats ? 'yes' : 'NO: one seed gave two games. Take all chance from the seeded random.'}`,
    ...(measures.batched === undefined
      ? []
      : [
          `  Many games     ${measures.batched ? 'share one process, which is fast' : `need a process each, which is slow: ${printable(measures.whyAlone ?? '')}`}`,
        ]),
  ];
}

async function check(path: string, flags: CheckFlags): Promise<void> {
  const settings = settingsFrom(flags);
  const { limits } = judgeOptionsFrom(flags);
  const { name, params, trial } = await exitingOnInterrupt(false, async () => {
    // A built-in team would run unmeasured, so it is tried from its file.
    const loaded = await loadTeam(namesBuiltIn(path) ? pathOfBuiltIn(path) : path, { limits });
    const [team] = applySetFlag([loaded], flags, [path]);
    warnAbout([team]);
    return { name: team.name, params: team.values, trial: await tryTeam(team, settings, limits) };
  });
  const ok = trial.games.every(({ result }) => !result.fault);
  if (!ok) process.exitCode = WOULD_FORFEIT;
  if (flags.json) {
    const faults = trial.games.flatMap(({ opponent, result }) =>
      faultsOf(result).map((fault) => ({ ...fault, opponent, seed: result.seed })),
    );
    return printJson({ ...settings, name, params, ok, games: trial.games.length, faults, ...trial.measures });
  }
  const lines = [
    `${nameWithValues(name, params)} (${describeSettings(settings)})`,
    '',
    ...trial.games.flatMap((game) => gameLines(game, path, flags)),
    ...measureLines(trial, flags),
    '',
    ok
      ? `OK: ${name} played every game within the limits.`
      : `FAILED: ${name} would forfeit games in a tournament.`,
  ];
  console.log(lines.join('\n'));
}

export const checkCommand = new Command('check')
  .description("try a team under the tournament's loader and limits; exits 1 if it would forfeit")
  .argument('<team>', 'a built-in name or a path')
  .option('--json', 'print the result as JSON')
  .action(check);

addLimitFlags(addSetFlag(addGameFlags(checkCommand)));
addExamples(checkCommand, [
  'gridsoccer check mine.ts',
  'gridsoccer check my-team/ --rules classic --turn-ms 100',
]);
