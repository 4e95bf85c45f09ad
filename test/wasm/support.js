import { Judge } from '../../dist/judge/judge.js';
import { loadTeam } from '../../dist/run/load.js';

export const kickers = await loadTeam('kickers');

/** Returns a function that plays the team as east against the kickers, always under the same judge. */
export function sparring(t, team, options) {
  const judge = new Judge([team, kickers], options);
  t.after(() => judge.close());
  return async (settings = {}, keep = 'notes') => {
    const usual = { rules: 'tcl', kickerFollows: false, points: 1, seed: 1 };
    const [recording] = await judge.play(
      [{ ...usual, west: kickers.hash, east: team.hash, ...settings }],
      keep,
    );
    return { ...recording, log: recording.notes.flatMap(({ log }) => log) };
  };
}
