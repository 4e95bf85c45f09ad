import { loadTeam } from '../../dist/run/load.js';
import { gamesOf } from '../support/judge.js';

export const kickers = await loadTeam('kickers');

/** Returns a function that plays the team as east against the kickers, always under the same judge. */
export function sparring(t, team, options) {
  const play = gamesOf(t, [kickers, team], options);
  return async (settings, keep) => {
    const recording = await play(settings, keep);
    return { ...recording, log: recording.notes.flatMap(({ log }) => log) };
  };
}
