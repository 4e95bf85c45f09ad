import { Canvas } from './canvas.ts';
import { verdictLine } from './commentary.ts';
import { layOut, type ScreenLayout } from './layout.ts';
import {
  drawCaption,
  drawHelp,
  drawKeys,
  drawLog,
  drawScoreboard,
  drawTimeline,
  type Strip,
  writeCentred,
} from './panels.ts';
import { drawPitch, shirtOf } from './pitch.ts';
import { type Scene, sceneAt } from './scene.ts';
import { type Display, Screen } from './screen.ts';
import { fit, widthOf } from './text.ts';
import type { Viewer } from './viewer.ts';

/** Announces a goal or the end across the middle of the pitch. */
function drawBanner(strip: Strip, { playback, tick }: Viewer, { goal }: Scene): void {
  const { result, ticks } = playback;
  if (tick < ticks && !goal) return;
  const side = tick < ticks ? goal?.side : result.winner;
  const news = goal && tick < ticks ? `GOAL!  ${result[goal.side].name}` : verdictLine(result);
  const text = `    ${fit(news, strip.width - 12)}    `;
  const style = side && strip.screen.inColor ? shirtOf(side, true) : { reverse: true };
  for (const offset of [-1, 0, 1]) {
    writeCentred({ ...strip, row: strip.row + offset }, offset ? ' '.repeat(widthOf(text)) : text, style);
  }
}

function drawGame(
  screen: Screen,
  layout: ScreenLayout,
  viewer: Viewer,
  scene: Scene,
  hasKeys: boolean,
): void {
  const { corner, columns, rows, logRows } = layout;
  const strip = (row: number) => ({ screen, row: corner.row + row, left: corner.column, width: columns });
  const canvas = new Canvas(viewer.playback.field, layout.scale);
  drawPitch(canvas, viewer, scene, screen.inColor);
  canvas.showOn(screen, corner);
  drawBanner(strip(rows >> 1), viewer, scene);
  drawScoreboard(strip(-1), viewer, scene);
  drawTimeline(strip(rows), viewer);
  drawCaption(strip(rows + 1), viewer);
  drawLog(strip(rows + 2), logRows, viewer);
  if (hasKeys) drawKeys(strip(rows + 2 + logRows), viewer);
  else writeCentred(strip(rows + 2 + logRows), 'Ctrl-C quits', { faint: true });
}

/** What the viewer sees now. */
export function screenOf(viewer: Viewer, display: Display, hasKeys = true): Screen {
  const screen = new Screen(display);
  const scene = sceneAt(viewer.playback, viewer.tick, true);
  const layout = layOut(viewer.playback.field, display, viewer.log.length > 0);
  if (layout) {
    drawGame(screen, layout, viewer, scene, hasKeys);
  } else {
    const strip = (row: number) => ({ screen, row, left: 0, width: screen.columns });
    drawScoreboard(strip(0), viewer, scene);
    writeCentred(strip(1), 'Enlarge the window');
    if (hasKeys) drawKeys(strip(2), viewer);
  }
  if (viewer.helping) drawHelp(screen);
  return screen;
}
