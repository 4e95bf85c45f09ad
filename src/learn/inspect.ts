// What a learner's program may look at besides its observations.
import { Match, type Recording } from '../game/match.ts';
import { settingsOf } from '../game/options.ts';
import { Playback } from '../game/playback.ts';
import type { Position } from '../game/position.ts';
import { turnLine } from '../runtime/program/protocol.ts';
import type { Episode } from './episode.ts';

/** The line protocol's request for the turn that is due. */
export function viewLine(episode: Episode): string {
  const { game } = episode.match;
  episode.takeGrid();
  return turnLine(game.sensesOf(game.turn.side), game.field);
}

/** A game that ended with a goal stands at the next kick-off, so the goal is found from its actions. */
function lastPosition(episode: Episode): Position {
  const { finished } = episode;
  if (finished?.result.ending !== 'points' || finished.actions.length === 0)
    return episode.match.game.position;
  const playback = new Playback(finished);
  const { tick, x, y } = playback.goals[playback.goals.length - 1];
  return { ...playback.momentAt(tick).position, ball: { x, y } };
}

export function picture(episode: Episode) {
  const { field, score, ticks } = episode.match.game;
  return { ...lastPosition(episode), field, score, ticks: episode.finished?.result.ticks ?? ticks };
}

/** An unfinished game is saved as one whose tick limit is the present tick. Null before the first tick. */
export function recordingSoFar({ match, finished }: Episode): Recording | null {
  if (finished) return finished;
  const { game, actions, names } = match;
  if (game.ticks === 0) return null;
  const scenario = { ...game.scenario, name: game.scenario?.name ?? 'cut short', tickLimit: game.ticks };
  const again = new Match({ ...settingsOf(game), scenario }, names, 'actions');
  while (!again.over) again.answered(actions[again.game.ticks]);
  return again.recording;
}
