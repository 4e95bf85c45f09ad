// What `tune` prints.
import { commandFor } from '../api/setup.ts';
import type { TuneRun } from '../api/tune.ts';
import { hasChoices, valuesOf } from '../game/params.ts';
import type { Param, ParamValue, ParamValues, RangeParam } from '../game/team.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { setFlags } from '../run/replay-command.ts';
import type { JudgeOptions } from '../run/runners.ts';
import { tableLines } from '../terminal/table.ts';
import { count, describeFault, describeSettings, nameWithValues, percent } from '../terminal/wording.ts';
import type { Tuning } from '../tune/run.ts';
import type { Performance } from '../tune/scores.ts';

/** A team that wins or loses this share of its games learns little from them. */
const ONE_SIDED = 0.95;

const signed = (share: number) => `${share < 0 ? '' : '+'}${(share * 100).toFixed(1)}`;
const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`).join('\n');

const intervalOf = ({ interval }: Performance) => interval.map(percent).join(' to ');

function figures({ before, after }: Tuning): string[] {
  return tableLines<[string, Performance]>(
    [
      { title: '', text: true, cell: ([label]) => label },
      { title: 'Win rate', cell: ([, { winRate }]) => percent(winRate) },
      { title: '95% interval', cell: ([, performance]) => intervalOf(performance) },
      { title: 'Points', cell: ([, { pointShare }]) => percent(pointShare) },
    ],
    Object.entries({ Before: before, After: after }),
  );
}

function figuresByOpponent({ opponents }: Tuning): string[] {
  const winRate = (performance: Performance) =>
    `${percent(performance.winRate)} (${intervalOf(performance)})`;
  return tableLines(
    [
      { title: 'Against', text: true, cell: ({ name }) => name },
      { title: 'Before', cell: ({ before }) => winRate(before) },
      { title: 'After', cell: ({ after }) => winRate(after) },
    ],
    opponents,
  );
}

const changedFrom = (old: ParamValues, values: ParamValues): ParamValues =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== old[name]));

function advice({ before }: Tuning): string {
  if (before.winRate >= ONE_SIDED)
    return 'It already wins nearly every game, so tune against a stronger team.';
  if (before.winRate <= 1 - ONE_SIDED) return 'It loses nearly every game, so tune against a weaker team.';
  return 'More --games can find a smaller gain, and wider ranges another one.';
}

function conclusion(tuning: Tuning): string {
  const { params, start, verdict, gain, gainInterval } = tuning;
  const flags = setFlags(changedFrom(start, params)).join(' ');
  if (flags === '')
    return `No gain: nothing did better than the values that it has. Keep them.\n${advice(tuning)}`;
  const change = `The win rate moved by ${signed(gain)} percentage points (95% interval ${gainInterval.map(signed).join(' to ')}).`;
  if (verdict === 'better' && gainInterval[0] > 0) return `The new values are better.\n${change}`;
  if (verdict === 'better') return `The new values score better, with no clear gain in wins.\n${change}`;
  const how = verdict === 'worse' ? 'did worse on fresh seeds' : 'cannot be told from yours';
  return `No gain: the best values found ${how}. Keep yours.\n${change}\n${advice(tuning)}\nThe best found: ${flags}`;
}

function edgeReports({ atEdge, params }: Tuning, { params: declared = {} }: PackedTeam): string[] {
  const lines = atEdge.map(({ name, edge }) => {
    const end = (declared[name] as RangeParam)[edge];
    const cure = `${edge === 'min' ? 'Lower' : 'Raise'} its ${edge} of ${end}, if it can go further, and tune again.`;
    return `The best ${name}, ${params[name]}, is at the edge of its range, so a better one may lie beyond. ${cure}`;
  });
  return lines.length > 0 ? [lines.join('\n')] : [];
}

function fieldsOf(param: Param, literal: (value: ParamValue) => string): [string, string][] {
  if (hasChoices(param)) return [['choices', `[${param.choices.map(literal).join(', ')}]`]];
  const { min, max, step } = param;
  return Object.entries({ min, max, step }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, literal(value)] as [string, string]],
  );
}

function inScript(name: string, value: ParamValue, param: Param): string {
  const literal = (each: ParamValue) => JSON.stringify(each).replace(/^"([^'\\]*)"$/, "'$1'");
  const fields = [['value', literal(value)], ...fieldsOf(param, literal)];
  return `${name}: { ${fields.map((field) => field.join(': ')).join(', ')} },`;
}

function inPython(name: string, value: ParamValue, param: Param): string {
  // Ints alone would make a range of whole numbers.
  const isFloat = !hasChoices(param) && param.step === undefined;
  function literal(each: ParamValue): string {
    if (typeof each === 'boolean') return each ? 'True' : 'False';
    return isFloat && Number.isInteger(each) ? `${each}.0` : JSON.stringify(each);
  }
  const fields = fieldsOf(param, literal).map((field) => field.join('='));
  return `${name} = Param(${[literal(value), ...fields].join(', ')})`;
}

/** Those that differ from the team's file, each as its whole declaration. */
function valuesToPaste(
  { params, verdict }: Tuning,
  { params: declared = {}, code }: PackedTeam,
  path: string,
) {
  const changed = changedFrom(valuesOf(declared), params);
  if (verdict !== 'better') return [];
  if (Object.keys(changed).length === 0) return [`They are the values that ${path} declares.`];
  const write = code.kind === 'program' ? inPython : inScript;
  const lines = Object.entries(changed).map(([name, value]) => write(name, value, declared[name]));
  return [
    `Paste into ${path}:\n${indented(lines)}`,
    `Or add to any command:\n  ${setFlags(changed).join(' ')}`,
  ];
}

export function forfeitReport(
  { tuning, firstForfeit, team, participants }: TuneRun,
  options: JudgeOptions,
): string[] {
  if (!firstForfeit) return [];
  const command = commandFor(participants[0], participants[firstForfeit.opponent + 1], firstForfeit, options);
  return [
    `${team.name} forfeited ${count(tuning.forfeits, 'game')}. The first fault: ${describeFault(firstForfeit.fault)}\n  ${command}`,
  ];
}

export function tuningReport(run: TuneRun, options: JudgeOptions): string {
  const { tuning, team, participants } = run;
  const opponents = tuning.opponents.map(({ name, params }) => nameWithValues(name, params)).join(', ');
  return [
    `${nameWithValues(team.name, team.values)} tuned against ${opponents}: ${count(tuning.games, 'game')} (${describeSettings(tuning)})`,
    `Tested in ${count(tuning.before.games, 'game')} each, on seeds that the search never had:\n${indented(figures(tuning))}`,
    ...(tuning.opponents.length > 1 ? [indented(figuresByOpponent(tuning))] : []),
    ...forfeitReport(run, options),
    conclusion(tuning),
    ...edgeReports(tuning, team),
    ...valuesToPaste(tuning, team, participants[0].id),
  ].join('\n\n');
}
