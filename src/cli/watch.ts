import { setTimeout as sleep } from 'node:timers/promises';
import type { Playback } from '../replay/playback.ts';
import { frameOf } from '../terminal/frame.ts';
import { Viewer } from '../terminal/viewer.ts';
import { FullScreen } from './full-screen.ts';

const FRAME_MILLISECONDS = 1000 / 30;
/** After a stall or a Ctrl-Z, the game goes on from where it was. */
const LONGEST_GAP_SECONDS = 0.25;

/** Animates a game on the terminal until it ends or the user quits. */
export async function watch(playback: Playback): Promise<void> {
  const viewer = new Viewer(playback);
  const screen = new FullScreen((key) => viewer.press(key));
  screen.enter();
  try {
    while (!viewer.finished) {
      const start = performance.now();
      screen.show(frameOf(viewer, screen.display, screen.hasKeys));
      await sleep(Math.max(start + FRAME_MILLISECONDS - performance.now(), 1));
      viewer.advance(Math.min((performance.now() - start) / 1000, LONGEST_GAP_SECONDS));
    }
  } finally {
    screen.leave();
  }
}
