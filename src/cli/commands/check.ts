import { checkTeam, LIMIT_WORDS } from '../../api/check.ts';
import type { CHECK } from '../../api/operations.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { commandFor } from '../../api/setup.ts';
import { describePlace, type Fault } from '../../game/fault.ts';
import { faultsOf } from '../../game/result.ts';
import { otherSide } from '../../game/team.ts';
import { printable } from '../../game/text.ts';
import { type Limits, settleLimits } from '../../judge/limits.ts';
import { spellTeam } from '../../pack/team-argument.ts';
import { flagOf } from '../../run/replay-command.ts';
import type { TimedFunction } from '../../runtime/profile.ts';
import type { LimitUse, Trial, TrialGame } from '../../schedule/check.ts';
import { describeFault, describeSettings, nameWithValues } from '../../terminal/wording.ts';
import { exitingOnInterrupt } from '../interrupts.ts';
import { printJson } from '../output.ts';
import { terminalFor } from '../terminal.ts';

const WOULD_FORFEIT = 1;

const rounded = (amount: number) =>
  amount >= 100 || Number.isInteger(amount) ? Math.round(amount) : Number(amount.toPrecision(2));
const percent = (share: number) => (share < 0.005 ? '<1%' : `${Math.round(100 * share)}%`).padStart(4);
const labelled = (label: string, text: string) => `  ${label.padEnd(16)} ${text}`;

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

function usageLine({ limit, used, allowed, share, isNear }: LimitUse): string {
  const { label, unit } = LIMIT_WORDS[limit];
  const amounts = `${rounded(used)} of ${allowed} ${unit}`.padEnd(18);
  return labelled(label, `${amounts} ${percent(share)}${isNear ? '  past half' : ''}`);
}

function functionLines(functions: readonly TimedFunction[]): string[] {
  const width = Math.max(...functions.map(({ name }) => name.length));
  const lines = functions.map(
    (each) => `  ${percent(each.share)}  ${each.name.padEnd(width)}  ${describePlace(each)}`,
  );
  return lines.length > 0 ? ['', '  Slowest functions, by their share of its time', ...lines] : [];
}

function measureLines({ measures }: Trial): string[] {
  if (!measures) return [];
  const { usage, repeats, batched, whyAlone = '', slowestFunctions } = measures;
  const sharing = batched
    ? 'share one process, which is fast'
    : `need a process each, which is slow: ${printable(whyAlone)}`;
  return [
    '',
    ...usage.map(usageLine),
    labelled(
      'Seed repeats',
      repeats ? 'yes' : 'NO: one seed gave two games. Take all chance from the seeded random.',
    ),
    ...(batched === undefined ? [] : [labelled('Many games', sharing)]),
    ...functionLines(slowestFunctions),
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
    ...measureLines(trial),
    '',
    ok
      ? `OK: ${name} played every game within the limits.`
      : `FAILED: ${name} would forfeit games in a tournament.`,
  ];
  console.log(lines.join('\n'));
}
