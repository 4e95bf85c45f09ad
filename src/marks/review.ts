// What a student should look at next: a loss to watch, and the findings of an analysis.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pMap from 'p-map';
import type { Finding } from '../analysis/tally.ts';
import { slugOf } from '../common/names.ts';
import { manifest } from '../common/paths.ts';
import type { Entry } from '../entries/admission.ts';
import { removeAllBut } from '../files/generated.ts';
import { writeOutput } from '../files/output.ts';
import { gameOutcomeOf } from '../formats/journal.ts';
import { parseJson } from '../formats/json.ts';
import { MAX_REPLAY_TICKS, writeReplay } from '../formats/replay.ts';
import type { Recording } from '../game/match.ts';
import { settingsOf } from '../game/options.ts';
import type { Runner } from '../judge/job.ts';
import type { ClassRun } from '../results/class-run.ts';
import { REVIEWS } from '../results/folder.ts';
import { wentAsRecorded } from '../results/repeats.ts';
import { playOn } from '../run/runners.ts';
import { runAnalysis } from '../schedule/analyze.ts';
import type { Terms } from '../schedule/terms.ts';
import type { Assessment, Series } from './assessment.ts';

/** An opponent that costs no more than this share of its marks has been dealt with. */
const SHARE_WORTH_REVIEWING = 0.1;
/** Fewer can hardly tell a flaw from chance. */
const FEWEST_GAMES_ANALYZED = 6;
const MOST_GAMES_ANALYZED = 20;
/** Two defensive teams may take 60,000 ticks over one game. */
const MOST_TICKS_ANALYZED = 200_000;

/** It is in a kept review's name, so that one with other fields or units is made again. */
const KEPT_REVISION = 2;

/** The part of a review that takes games to make, and so is kept for later runs of the same release. */
interface Kept {
  /** The worst loss as a replay file. There is none if it went differently when it was played again. */
  readonly replay?: string;
  readonly findings: readonly Finding[];
  /** Each finding's game as a replay file, unless it is too long for one. */
  readonly moments: readonly (string | null)[];
}

export interface Review extends Kept {
  readonly series: Series;
}

/** The first opponent that cost marks, since rubrics go from easy to hard, or else the one that won most. */
function seriesToReview(all: readonly Series[]): Series {
  const costly = all.find(
    ({ marks, opponent }) => marks < opponent.criterion.outOf * (1 - SHARE_WORTH_REVIEWING),
  );
  return costly ?? all.toSorted((a, b) => a.tally.summary.winRate - b.tally.summary.winRate)[0];
}

/** A team that forfeits every game has that to mend first, and may be slow to fail. */
function gamesToAnalyze({ games, tally }: Series): number {
  if (tally.summary.forfeitsAgainst === games.length) return 0;
  let ticks = 0;
  const affordable = games.slice(0, MOST_GAMES_ANALYZED).filter((game) => {
    ticks += game.ticks;
    return ticks <= MOST_TICKS_ANALYZED;
  });
  // They are played in pairs.
  return Math.max(FEWEST_GAMES_ANALYZED, affordable.length - (affordable.length % 2));
}

async function recordWorstLoss(entry: Entry, { opponent, tally }: Series, { limits }: Terms, runner: Runner) {
  if (!tally.worstLoss || tally.worstLoss.result.ticks > MAX_REPLAY_TICKS) return undefined;
  const { result, side } = tally.worstLoss;
  const [west, east] = side === 'west' ? [entry.team, opponent.team] : [opponent.team, entry.team];
  const recording = await playOn(runner, { west, east, settings: settingsOf(result) }, limits, 'actions');
  return wentAsRecorded(gameOutcomeOf(result), recording.result) ? writeReplay(recording) : undefined;
}

async function findingsIn(entry: Entry, series: Series, terms: Terms, runner: Runner) {
  const games = gamesToAnalyze(series);
  if (games === 0) return { findings: [], moments: [] };
  // Entries are reviewed side by side, so each has one of the runner's places.
  const onePlace = { concurrency: 1, play: runner.play.bind(runner), close: async () => {} };
  const played: Recording[] = [];
  const options = {
    ...settingsOf(terms),
    limits: terms.limits,
    games,
    onGame: (game: Recording) => played.push(game),
  };
  const { analysis } = await runAnalysis(entry.team, series.opponent.team, options, onePlace);
  // Faults are listed apart, with their lines.
  const findings = analysis.findings.filter(({ kind }) => kind !== 'forfeits');
  const moments = findings.map(({ game }) =>
    played[game].result.ticks > MAX_REPLAY_TICKS ? null : writeReplay(played[game]),
  );
  return { findings, moments };
}

function planFor({ entry, series: all }: Assessment, folder: string) {
  if (!entry || all.length === 0) return undefined;
  const series = seriesToReview(all);
  const identity = JSON.stringify([
    manifest().version,
    KEPT_REVISION,
    entry.key,
    series.opponent.key,
    series.tally.summary,
  ]);
  const name = `${slugOf(entry.label, identity)}.json`;
  return { entry, series, name, path: join(folder, name) };
}

interface Listeners {
  /** Is given each review as it is ready, so that a large class's replays are never in memory together. */
  onReview(assessment: Assessment, review: Review | undefined): void;
  /** Counts the games that are played again to be analysed. */
  onProgress(played: number, games: number): void;
}

export async function reviewEach(
  assessments: readonly Assessment[],
  { out, terms, signal }: ClassRun,
  runner: Runner,
  { onReview, onProgress }: Listeners,
): Promise<void> {
  const folder = join(out, REVIEWS);
  const plans = assessments.map((assessment) => planFor(assessment, folder));
  const games = plans.reduce(
    (sum, plan) => sum + (plan && !existsSync(plan.path) ? gamesToAnalyze(plan.series) : 0),
    0,
  );
  let played = 0;

  async function review({ entry, series, path }: NonNullable<(typeof plans)[number]>): Promise<Review> {
    const earlier = existsSync(path) && (parseJson(readFileSync(path, 'utf8')) as Kept | undefined);
    if (earlier) return { ...earlier, series };
    const replay = await recordWorstLoss(entry, series, terms, runner);
    const kept: Kept = { replay, ...(await findingsIn(entry, series, terms, runner)) };
    writeOutput(path, JSON.stringify(kept), { sync: false });
    played += gamesToAnalyze(series);
    onProgress(played, Math.max(played, games));
    return { ...kept, series };
  }

  await pMap(plans, async (plan, index) => onReview(assessments[index], plan && (await review(plan))), {
    concurrency: runner.concurrency,
    signal,
  });
  removeAllBut(folder, new Set(plans.flatMap((plan) => plan?.name ?? [])));
}
