import { setTimeout as sleep } from 'node:timers/promises';
import { Playback } from '../game/playback.ts';
import { screenOf } from '../terminal/frame.ts';
import { FIXED_ROWS } from '../terminal/layout.ts';
import { Viewer } from '../terminal/viewer.ts';
import { FullScreen } from './full-screen.ts';

const FRAME_MILLISECONDS = 1000 / 30;
/** After a stall or a Ctrl-Z, the game goes on from where it was. */
const LONGEST_GAP_SECONDS = 0.25;

/** The pitch at one tick, and what the player on turn does, in plain text. */
export function stillOf(playback: Playback, tick: number): string {
  const { width, height } = playback.field;
  const viewer = new Viewer(new Playback({ ...playback.recording, notes: [] }), tick);
  const { cells } = screenOf(viewer, { columns: width, rows: height + FIXED_ROWS, colorDepth: 1 });
  const withoutKeys = cells.slice(0, -1).map((row) => row.map(({ text }) => text).join(''));
  return withoutKeys.map((line) => line.trimEnd()).join('\n');
}

/** Animates a game on the terminal until it ends or the user quits. */
export async function watch(playback: Playback, tick: number | undefined, isReplay: boolean): Promise<void> {
  const viewer = new Viewer(playback, tick, isReplay);
  const screen = new FullScreen((key) => viewer.press(key));
  // Without keys, nothing could end a pause.
  viewer.paused &&= screen.hasKeys;
  screen.enter();
  try {
    while (!viewer.finished) {
      const start = performance.now();
      screen.show(screenOf(viewer, screen.display, screen.hasKeys).lines());
      await sleep(Math.max(start + FRAME_MILLISECONDS - performance.now(), 1));
      viewer.advance(Math.min((performance.now() - start) / 1000, LONGEST_GAP_SECONDS));
    }
  } finally {
    screen.leave();
  }
}
