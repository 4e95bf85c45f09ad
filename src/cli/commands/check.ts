import { checkTeam } from '../../api/check.ts';
import type { CHECK } from '../../api/operations.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { commandFor } from '../../api/setup.ts';
import type { Fault } from '../../game/fault.ts';
import { faultsOf } from '../../game/result.ts';
import { otherSide } from '../../game/team.ts';
import { printable } from '../../game/text.ts';
import { type Limits, settleLimits } from '../../judge/limits.ts';
import { spellTeam } from '../../pack/team-argument.ts';
import { flagOf } from '../../run/replay-command.ts';
import type { Trial, TrialGame } from '../../schedule/check.ts';
import { describeFault, describeSettings, nameWithValues } from '../../terminal/wording.ts';
import { exitingOnInterrupt } from '../interrupts.ts';
import { printJson } from '../output.ts';
import { terminalFor } from '../terminal.ts';

const WOULD_FORFEIT = 1;

const milliseconds = (ms: number) => `${ms >= 100 ? Math.round(ms) : Number(ms.toPrecision(2))} ms`;

const flagAdvice = ({ limit }: Fault): string[] =>
  limit ? [`    if it really needs more, raise ${flagOf(limit.name)}, here and in the tournament`] : [];

function gameLines({ opponent, side, result }: TrialGame, typed: string, limits: Limits): string[] {
  const outcome = result.winner === null ? 'drew' : result.winner === side ? 'won' : 'lost';
  const score = `${result[side].score}-${result[otherSide(side)].score}`;
  const how = result.ending === 'points' ? '' : ` by ${result.ending}`;
  const builtIn = { typed: spellTeam({ kind: 'built-in', id: opponent }) };
  return [
    `  as ${side} against ${opponent.padEnd(8)} ${outcome} ${score}${how}`,
    ...faultsOf(result).flatMap((fault) => [
      `    ${fault === result.fault ? '' : 'in gameOver, which changes no result: '}${describeFault(fault).replaceAll('\n', '\n    ')}`,
      ...flagAdvice(fault),
      `    see it: ${commandFor({ typed }, builtIn, { result, side }, { limits })}`,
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

export default async function check([team]: string[], options: OptionsOf<typeof CHECK>): Promise<void> {
  const trial = await exitingOnInterrupt(false, () => checkTeam(team, options, terminalFor({})));
  const { name, params, ok } = trial.result;
  if (!ok) process.exitCode = WOULD_FORFEIT;
  if (options.json) return printJson(trial.result);
  const limits = settleLimits(options.limits);
  const lines = [
    `${nameWithValues(name, params)} (${describeSettings(trial.result)})`,
    '',
    ...trial.games.flatMap((game) => gameLines(game, trial.typed, limits)),
    ...measureLines(trial, limits),
    '',
    ok
      ? `OK: ${name} played every game within the limits.`
      : `FAILED: ${name} would forfeit games in a tournament.`,
  ];
  console.log(lines.join('\n'));
}
