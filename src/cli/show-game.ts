import type { REPLAY } from '../api/operations.ts';
import type { OptionsOf } from '../api/schema.ts';
import { UsageError } from '../common/errors.ts';
import type { Playback } from '../game/playback.ts';
import { finalLines, scoreLine } from '../terminal/commentary.ts';
import { printJson } from './output.ts';

type DisplayFlags = Pick<OptionsOf<typeof REPLAY>, 'display' | 'tick' | 'json'>;

/** Whether `showGame` will animate, and so whether the teams' notes are worth keeping. */
export function willAnimate(flags: DisplayFlags): boolean {
  return (
    flags.display !== false && !flags.json && process.stdout.isTTY === true && process.env.TERM !== 'dumb'
  );
}

export function checkTick({ ticks }: Playback, { tick = 0 }: DisplayFlags): void {
  if (tick > ticks)
    throw new UsageError(`--tick ${tick} is past the end of the game, which has ${ticks} ticks`);
}

/** Shows a finished game in the way that the flags and the kind of output ask for. */
export async function showGame(playback: Playback, flags: DisplayFlags, isReplay = false): Promise<void> {
  const { result, goals } = playback;
  if (flags.json) return printJson(result);
  checkTick(playback, flags);
  if (willAnimate(flags)) {
    const { watch } = await import('./watch.ts');
    await watch(playback, flags.tick, isReplay);
  } else if (flags.tick !== undefined) {
    const { stillOf } = await import('./watch.ts');
    console.log(stillOf(playback, flags.tick));
  } else {
    for (const { score } of goals) console.log(scoreLine(result, score));
  }
  console.log(finalLines(result).join('\n'));
}
