import { Presets, SingleBar } from 'cli-progress';

/** Runs some work with a bar on standard error, if that is a terminal. */
export async function withProgress<Value>(
  work: (onProgress: (played: number, games: number) => void) => Promise<Value>,
  estimateTime = true,
): Promise<Value> {
  const format = `{bar} {value}/{total} games${estimateTime ? ', {eta_formatted} left' : ''}`;
  const bar = new SingleBar(
    { format, barsize: 30, clearOnComplete: true, linewrap: true, etaBuffer: 200, hideCursor: false },
    Presets.shades_classic,
  );
  let started = false;
  try {
    return await work((played, games) => {
      if (!started) bar.start(games, played);
      started = true;
      bar.setTotal(games);
      bar.update(played);
    });
  } finally {
    bar.stop();
  }
}
