import type { Playback } from '../replay/playback.ts';
import type { DisplayFlags } from './options.ts';
import { printJson } from './output.ts';

/** Shows a finished game in the way that the flags and the kind of output ask for. */
export async function showGame(playback: Playback, flags: DisplayFlags): Promise<void> {
  const { result } = playback;
  if (flags.json) return printJson(result);
  const { west, east, fault } = result;
  for (const { score } of playback.goals)
    console.log(`${west.name} ${score.west} - ${score.east} ${east.name}`);
  if (fault) console.log(`${result[fault.side].name} forfeits (${fault.kind}): ${fault.message}`);
  console.log(`Final: ${west.name} ${west.score} - ${east.score} ${east.name} (seed ${result.seed})`);
}
