// Analyses teams that exist only as objects, in this process.
import { AnalysisTally, type Example } from '../../analysis/tally.ts';
import { DirectDriver } from '../../game/driver.ts';
import { Match, type Recording } from '../../game/match.ts';
import { advance } from '../../game/play.ts';
import { SIDES, type Side, type Team } from '../../game/team.ts';
import { pairSeed } from '../../stats/pairs.ts';

type MeasuredSettings = ConstructorParameters<typeof Match>[0];

export function recordMeasured(west: Team, east: Team, options: MeasuredSettings): Recording {
  const match = new Match({ measure: 'counts', ...options }, { west: 'West', east: 'East' }, 'actions');
  advance(match, { west: new DirectDriver(() => west), east: new DirectDriver(() => east) }, Infinity);
  return match.recording;
}

interface Series extends MeasuredSettings {
  readonly games?: number;
  /** Those that A plays with each seed. */
  readonly sides?: readonly Side[];
}

/** Plays pairs of games as `analyze` does. `recordingOf` gives a finding's game. */
export function analyzed(
  a: Team,
  b: Team,
  { games = 10, seed = 1, sides = SIDES, ...settings }: Series = {},
) {
  const recordingOf = ({ seed, side }: Pick<Example, 'seed' | 'side'>) =>
    side === 'west'
      ? recordMeasured(a, b, { ...settings, seed })
      : recordMeasured(b, a, { ...settings, seed });
  const tally = new AnalysisTally();
  for (let sample = 0; sample < games / sides.length; sample++)
    for (const side of sides) tally.add(recordingOf({ seed: pairSeed(seed, sample), side }), side);
  return { stats: tally.stats, findings: tally.findings, recordingOf };
}
