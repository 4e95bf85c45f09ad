// Who has a flaw, and how that is put.
import type { PlayerNumber } from '../game/team.ts';
import { wholePercent as percent } from '../terminal/wording.ts';
import { type Evidence, MEMBERS, rateInAllPoints, seenIn, type WeighedSign } from './blame.ts';
import type { Sign } from './flaws.ts';
import { ratio, sum } from './stats.ts';

export interface Diagnosis {
  /** The sign that does most harm, of which the words and the moment tell. */
  readonly sign: Sign;
  readonly text: string;
  readonly players: readonly PlayerNumber[];
  /** Whom the moment follows. */
  readonly player: PlayerNumber;
}

/** A player is named beside the worst if it lapses this often by comparison. */
const SHARE_OF_WORST = 0.4;
const MOST_NAMED = 2;

const numberOf = (member: number) => (member + 1) as PlayerNumber;

function subjectOf(players: readonly PlayerNumber[], [one, several]: Sign['does']): string {
  if (players.length === 0) return `The players ${several}`;
  return players.length === 1 ? `Player ${players[0]} ${one}` : `Players ${players.join(' and ')} ${several}`;
}

/** For a flaw that does some harm. */
export function diagnose(evidence: Evidence, signs: readonly WeighedSign[]): Diagnosis {
  const [{ sign, excess }] = signs.toSorted((first, second) => second.harm - first.harm);
  const [lapses, occasions] = [seenIn(evidence, sign.lapse), seenIn(evidence, sign.occasions)];
  const ranking = sign.isCollective ? lapses : excess;
  const worst = ranking.indexOf(Math.max(...ranking));
  const rateOf = (member: number) => ratio(excess[member], occasions[member]);
  const guilty = MEMBERS.filter((member) => rateOf(member) >= SHARE_OF_WORST * rateOf(worst));
  // Only some players ever meet the ball in one area, and the others may be no better there.
  const isEverybody = sign.isCollective || guilty.length > (sign.area === undefined ? MOST_NAMED : 1);
  const players = isEverybody ? [] : guilty.map(numberOf);
  const total = (amounts: number[]) => sum((isEverybody ? MEMBERS : guilty).map((member) => amounts[member]));
  const share = percent(total(lapses) / total(occasions));
  const opponent = percent(rateInAllPoints(evidence.other, sign));
  const beside = sign.area === undefined ? ` (the opponent: ${opponent})` : '';
  const text = `${subjectOf(players, sign.does)} ${sign.does[2]}: in the points lost, ${share} of ${sign.of}${beside}.`;
  return { sign, text, players, player: numberOf(worst) };
}

export function describeMoment({ sign: { does }, player }: Diagnosis, happensAt: number): string {
  return `At tick ${happensAt}, player ${player} ${does[0]} ${does[2]}.`;
}
