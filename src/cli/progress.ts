import { Presets, SingleBar } from 'cli-progress';
import { TimeEstimate } from '../run/time-estimate.ts';
import { count, describeDuration } from '../terminal/wording.ts';

/** What follows the bar's own text. */
let beside = '';
let shown: SingleBar | undefined;

export function showBesideProgress(text: string): void {
  beside = ` | ${text}`;
  shown?.update({ beside });
}

/** The bar is stopped first, because stopping takes the cursor back to where the bar began. */
export function printAboveProgress(text: string): void {
  shown?.stop();
  console.error(text);
  shown?.start(shown.getTotal(), Math.round(shown.getProgress() * shown.getTotal()), { beside });
}

/** Returns a function that takes reports of progress, and says how long is left whenever that is news. */
export function timeAnnouncer(): (played: number, games: number) => void {
  const estimate = new TimeEstimate();
  return (played, games) => {
    const leftMs = estimate.update(played, games, performance.now());
    if (leftMs === undefined || played === games) return;
    printAboveProgress(
      `At this pace, the ${count(games - played, 'game')} to come will take about ${describeDuration(leftMs)}.`,
    );
  };
}

/** Runs some work with a bar on standard error, if that is a terminal. A long run also says how long it will take. */
export async function withProgress<Value>(
  work: (onProgress: (played: number, games: number) => void) => Promise<Value>,
  estimateTime = true,
): Promise<Value> {
  const format = `{bar} {value}/{total} games${estimateTime ? ', {eta_formatted} left' : ''}{beside}`;
  const bar = new SingleBar(
    { format, barsize: 30, clearOnComplete: true, linewrap: true, etaBuffer: 200, hideCursor: false },
    Presets.shades_classic,
  );
  let announceTime = timeAnnouncer();
  const hide = () => {
    bar.stop();
    shown = undefined;
  };
  function onProgress(played: number, games: number): void {
    if (played === games) {
      // More games may follow, such as those for replays, at another pace.
      announceTime = timeAnnouncer();
      hide();
      return;
    }
    if (estimateTime) announceTime(played, games);
    if (!shown) bar.start(games, played, { beside });
    shown = bar;
    bar.setTotal(games);
    bar.update(played);
  }
  try {
    return await work(onProgress);
  } finally {
    hide();
  }
}
