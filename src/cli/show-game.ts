import type { Playback } from '../replay/playback.ts';
import { finalLines, scoreLine } from '../terminal/commentary.ts';
import type { DisplayFlags } from './options.ts';
import { printJson } from './output.ts';

/** Whether `showGame` will animate, and so whether the teams' notes are worth keeping. */
export function willAnimate(flags: DisplayFlags): boolean {
  return flags.display && !flags.json && process.stdout.isTTY === true && process.env.TERM !== 'dumb';
}

/** Shows a finished game in the way that the flags and the kind of output ask for. */
export async function showGame(playback: Playback, flags: DisplayFlags): Promise<void> {
  const { result, goals } = playback;
  if (flags.json) return printJson(result);
  if (willAnimate(flags)) {
    const { watch } = await import('./watch.ts');
    await watch(playback);
  } else {
    for (const { score } of goals) console.log(scoreLine(result, score));
  }
  console.log(finalLines(result).join('\n'));
}
