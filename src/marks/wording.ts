// Sentences for the student, which the feedback page, the terminal and Gradescope share.
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Entry } from '../entries/admission.ts';
import { otherSide, type Side } from '../game/team.ts';
import { spellTeam } from '../pack/team-argument.ts';
import { commandToReplay } from '../run/replay-command.ts';
import type { Terms } from '../schedule/terms.ts';
import type { SidedGame } from '../stats/tally.ts';
import { count, percent } from '../terminal/wording.ts';
import type { Assessment, FaultGroup, Opponent, Series } from './assessment.ts';
import { type Criterion, rounded } from './rubric.ts';

export const describeMarks = (marks: number, outOf: number): string =>
  `${rounded(marks)} of ${rounded(outOf)}`;

export function describeScore({ score, status }: Assessment, outOf: number): string {
  if (score !== undefined) return `${describeMarks(score, outOf)} marks`;
  return status === 'excused' ? 'Excused' : 'Awaits the instructor';
}

const exactPercent = (share: number) => `${Number(`${share}e2`)}%`;

/** Empty if there is no higher one. */
export function describeNextThreshold({ opponent, tally, marks }: Series): string {
  const { winRate, games } = tally.summary;
  const next = opponent.criterion.thresholds.find((each) => each.winRate > winRate && each.marks > marks);
  if (!next) return '';
  const needs = `For ${count(next.marks, 'mark')} it needs to win ${exactPercent(next.winRate)}`;
  // With more wins, the sequential rule would have played more games.
  if (opponent.criterion.sequential) return `${needs}.`;
  // Without the rounding, 0.8 - 0.7 of 10 games would come to just over one win.
  const wins = Math.ceil(Number(((next.winRate - winRate) * games).toFixed(6)));
  return `${needs}: ${count(wins, 'more win')} in these ${count(games, 'game')}.`;
}

export function describeScale({ thresholds, outOf }: Criterion): string {
  if (thresholds.length === 0) return `${rounded(outOf)} times the win rate`;
  return thresholds.map(({ winRate, marks }) => `${exactPercent(winRate)} earns ${marks}`).join(', ');
}

export function describeWinRate({ tally }: Series): string {
  const { winRate, interval, games } = tally.summary;
  return `${percent(winRate)} in ${count(games, 'game')} (95% interval ${interval.map(percent).join(' to ')})`;
}

/** Empty if the result was clear from the first games. */
export function describeCloseness({ opponent, games, isSettled }: Series): string {
  const [first] = opponent.checkpoints;
  const more =
    games.length > first && !opponent.criterion.sequential
      ? `It was close to a threshold after ${first} games, so more were played. `
      : '';
  const still = isSettled
    ? ''
    : 'A threshold lies within the interval after the last game allowed, so another seed could give another mark.';
  return (more + still).trim();
}

export function describeCause({ fault, forfeits, games }: FaultGroup): string {
  return `${fault.kind}${forfeits ? '' : ' in gameOver (no forfeit)'} in ${count(games, 'game')}`;
}

export function describeLoss({ result, side }: SidedGame, { criterion }: Opponent): string {
  const score = `${result[side].score}-${result[otherSide(side)].score}`;
  return `${score}${result.ending === 'points' ? '' : ` by ${result.ending}`} to ${criterion.opponent}`;
}

/** Gives the command that shows one of an entry's games, paused at a tick if there is one. */
export type CommandFor = (opponent: Opponent, game: { seed: number; side: Side; tick?: number }) => string;

/** `typed` is how the commands name the entry. */
export function commandsFor(
  { team }: Entry,
  typed: string,
  terms: Terms,
  nameOf: (opponent: Opponent) => string,
): CommandFor {
  return (opponent, { seed, side, tick }) => {
    const [west, east] = side === 'west' ? [typed, nameOf(opponent)] : [nameOf(opponent), typed];
    const game = commandToReplay(
      west,
      east,
      {
        ...terms,
        seed,
        [side]: { params: team.values },
        [otherSide(side)]: { params: opponent.team.values },
      },
      terms.limits,
    );
    return tick === undefined ? game : `${game} --tick ${tick}`;
  };
}

/** For the student, who runs them in the folder that holds their team. */
export function studentsCommands(entry: Entry, terms: Terms): CommandFor {
  const { source, team, handedInAs } = entry;
  const path = handedInAs?.loose ? team.files[0] : source;
  const own =
    team.root && statSync(path).isDirectory() ? '.' : spellTeam({ kind: 'path', path: basename(path) });
  return commandsFor(entry, own, terms, ({ criterion, team: { code } }) =>
    code.kind === 'built-in'
      ? spellTeam({ kind: 'built-in', id: code.id }, [team.root ?? '.', '.'])
      : criterion.opponent,
  );
}

export const seedAndSide = ({ result, side }: SidedGame): { seed: number; side: Side } => ({
  seed: result.seed,
  side,
});
