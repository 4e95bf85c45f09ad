// Each team's best win and worst loss, kept as replays for the site's viewer.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pMap from 'p-map';
import type { GameResult } from '../game/result.ts';
import { otherSide } from '../game/team.ts';
import type { Runner } from '../judge/job.ts';
import { writeReplay } from '../replay/file.ts';
import { playOn } from '../run/runners.ts';
import type { Entry } from './entries.ts';
import { removeAllBut, writeWhole } from './files.ts';
import { type CountedGame, type Ledger, sideOf } from './ledger.ts';
import { slugOf } from './names.ts';
import { plannedGame } from './schedule.ts';
import type { Row } from './standings.ts';
import { replayScript } from './viewer.ts';

export interface Highlight {
  readonly game: CountedGame;
  /** The name by which the viewer finds it. */
  readonly replay: string;
}

export interface Highlights {
  bestWin?: Highlight;
  worstLoss?: Highlight;
}

/** Of the games that ended this way against the first opponent that has any, the one with the widest margin. */
function pick(entry: Entry, opponents: readonly Row[], ledger: Ledger, won: boolean): Highlight | undefined {
  const marginOf = (game: CountedGame) => {
    const side = sideOf(entry, game);
    const lead = game.record ? game.record.score[side] - game.record.score[otherSide(side)] : 0;
    return won ? lead : -lead;
  };
  // A forfeit is shown only if there is no real game to show.
  for (const forfeits of [false, true]) {
    for (const opponent of opponents.filter((row) => row.entry !== entry)) {
      const [game] = ledger
        .between(entry, opponent.entry)
        .filter(({ record }) => record && (record.ending === 'forfeit') === forfeits)
        .filter((played) => played.winner !== null && (played[played.winner] === entry) === won)
        .sort((a, b) => marginOf(b) - marginOf(a));
      if (game)
        return {
          game,
          replay: slugOf(
            `${game.west.label} ${game.east.label}`,
            `${game.west.key} ${game.east.key} ${game.seed}`,
          ),
        };
    }
  }
  return undefined;
}

function wentAsRecorded({ record }: CountedGame, result: GameResult): boolean {
  const sameScore = record?.score.west === result.west.score && record.score.east === result.east.score;
  return (
    sameScore &&
    record.winner === result.winner &&
    (record.ticks === result.ticks || record.ending === 'forfeit')
  );
}

async function record(
  { game, replay }: Highlight,
  runner: Runner,
  ledger: Ledger,
  folder: string,
): Promise<void> {
  const recording = await playOn(runner, plannedGame(game, ledger.terms), ledger.terms.limits, 'actions');
  // A team that does not repeat itself would show another game than the one that counted.
  if (wentAsRecorded(game, recording.result))
    writeWhole(join(folder, `${replay}.js`), [replayScript(writeReplay(recording))]);
}

/** The best win is over the highest placed team that was beaten, and the worst loss is to the lowest placed. */
export async function recordHighlights(
  ledger: Ledger,
  rows: readonly Row[],
  folder: string,
  runner: Runner,
): Promise<Map<Entry, Highlights>> {
  const chosen = rows.map(({ entry }) => ({
    entry,
    bestWin: pick(entry, rows, ledger, true),
    worstLoss: pick(entry, rows.toReversed(), ledger, false),
  }));
  const wanted = new Map(
    chosen
      .flatMap(({ bestWin, worstLoss }) => [bestWin, worstLoss])
      .flatMap((found) => (found ? [[`${found.replay}.js`, found] as const] : [])),
  );
  const isKept = (highlight: Highlight) => existsSync(join(folder, `${highlight.replay}.js`));
  removeAllBut(folder, new Set(wanted.keys()));

  const missing = [...wanted.values()].filter((highlight) => !isKept(highlight));
  await pMap(missing, (highlight) => record(highlight, runner, ledger, folder), {
    concurrency: runner.concurrency,
  });

  const ifKept = (highlight: Highlight | undefined) =>
    highlight && isKept(highlight) ? highlight : undefined;
  return new Map(
    chosen.map(({ entry, bestWin, worstLoss }) => [
      entry,
      { bestWin: ifKept(bestWin), worstLoss: ifKept(worstLoss) },
    ]),
  );
}
