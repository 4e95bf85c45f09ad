// The game in words.
import type { Score } from '../game/engine.ts';
import type { Moment } from '../game/playback.ts';
import type { GameResult } from '../game/result.ts';
import type { Step } from '../game/step.ts';
import { SIDES } from '../game/team.ts';
import { describeSettings, describeValues } from './wording.ts';

const OBSTACLES = { teammate: 'a teammate', opponent: 'an opponent', edge: 'the edge' };
const OUTCOMES: Record<Step['outcome'], string> = {
  stay: 'stays',
  move: 'moves',
  block: 'is blocked',
  push: 'pushes the ball',
  kick: 'kicks',
  stuck: 'the ball is held',
};

const ENDINGS: Record<GameResult['ending'], string> = {
  points: '',
  stalemate: ' by stalemate',
  'tick-limit': ' at the tick limit',
  forfeit: ' by forfeit',
};

export function scoreLine({ west, east }: GameResult, score: Score): string {
  return `${west.name} ${score.west} - ${score.east} ${east.name}`;
}

export function verdictLine(result: GameResult): string {
  const how = ENDINGS[result.ending];
  if (!result.winner) return `A draw${how}`;
  return `${result[result.winner].name} (${result.winner}) won${how}`;
}

/** What the player on turn is about to do, in its own frame, as its team's author would know it. */
export function describeTurn({ position: { turn }, view, action, step }: Moment): string | undefined {
  if (!step) return undefined;
  const events = [
    OUTCOMES[step.outcome] + (step.blockedBy ? ` by ${OBSTACLES[step.blockedBy]}` : ''),
    step.jump && 'the ball jumps',
    step.teleport && 'the ball teleports',
    step.goal && 'goal',
  ];
  const ball = `ball ${view.ballDirection}${view.ballDistance ? ` ${view.ballDistance}` : ''}`;
  return `${turn.side} ${turn.player} senses ${ball}, answers ${action}: ${events.filter(Boolean).join(', ')}`;
}

/** The parameters that were set, in a line for each side that has any. */
function paramsLines(result: GameResult): string[] {
  return SIDES.flatMap((side) => {
    const { name, params } = result[side];
    return params ? [`${name} (${side}) played with ${describeValues(params)}`] : [];
  });
}

/** The plain report of a game's end. */
export function finalLines(result: GameResult): string[] {
  const { west, east, fault, gameOverFaults = [] } = result;
  return [
    ...(fault
      ? [`${result[fault.side].name} forfeits at tick ${fault.tick} (${fault.kind}): ${fault.message}`]
      : []),
    ...gameOverFaults.map(({ side, message }) => `${result[side].name} failed in gameOver: ${message}`),
    ...paramsLines(result),
    `Final: ${scoreLine(result, { west: west.score, east: east.score })}`,
    `${verdictLine(result)} after ${result.ticks} ticks (${describeSettings(result)}).`,
  ];
}
