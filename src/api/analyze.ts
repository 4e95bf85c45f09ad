// An analysis with all that can go with it: commands, a page and a file of events.
import { accessSync, constants, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { ByTeam, Finding } from '../analysis/tally.ts';
import { UsageError, writing } from '../common/errors.ts';
import { checkEventPath, RunEvents } from '../files/events.ts';
import { MAX_REPLAY_TICKS } from '../formats/replay.ts';
import type { Recording } from '../game/match.ts';
import { settingsOf } from '../game/options.ts';
import { printable } from '../game/text.ts';
import type { Runner } from '../judge/job.ts';
import { settleLimits } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { analysisPage } from '../pages/analysis.ts';
import { commandToReplay } from '../run/replay-command.ts';
import { playOn, runnerFor, using } from '../run/runners.ts';
import { type Analysis, runAnalysis } from '../schedule/analyze.ts';
import type { CompareOptions } from '../schedule/compare.ts';
import { nameWithValues } from '../terminal/wording.ts';

export interface AnalyzeOptions extends Omit<CompareOptions, 'untilDecided' | 'margin'> {
  /** Where to write the analysis as one web page, with heat maps and each finding's moment. */
  readonly html?: string;
  /** Where to write every game's events: a name that ends in .csv or .jsonl. */
  readonly events?: string;
}

/** A team, and how it was typed if a command can name it. */
export interface NamedTeam {
  readonly team: PackedTeam;
  readonly typed?: string;
}

/** For a caller that runs teams itself, or shows the page itself. */
interface Extras {
  readonly newRunner?: () => Runner;
  readonly wantsPage?: boolean;
}

/** Refuses, before any game is played, a file that could not be written afterwards. */
export function checkOutputs({ html, events }: AnalyzeOptions, inputs: readonly string[]): void {
  if (events !== undefined) checkEventPath(events);
  if (html === undefined) return;
  if ([...inputs, events].some((path) => path !== undefined && resolve(path) === resolve(html)))
    throw new UsageError(`cannot write the page to ${html}: that would overwrite a team or the events`);
  writing('the page', html, () => {
    accessSync(dirname(html), constants.W_OK);
    if (statSync(resolve(html), { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a folder');
  });
}

function namesOf({ a, b }: ByTeam<NamedTeam>): ByTeam<string> {
  const areAlike = a.team.name === b.team.name;
  const nameOf = ({ team, typed = team.name }: NamedTeam) =>
    nameWithValues(areAlike ? printable(typed) : team.name, team.values);
  return { a: nameOf(a), b: nameOf(b) };
}

const sidesIn = ({ side }: Finding, { a, b }: ByTeam<NamedTeam>) =>
  side === 'west' ? { west: a, east: b } : { west: b, east: a };

function withCommands(analysis: Analysis, teams: ByTeam<NamedTeam>, options: AnalyzeOptions): Analysis {
  const findings = analysis.findings.map((finding) => {
    const { west, east } = sidesIn(finding, teams);
    if (west.typed === undefined || east.typed === undefined) return finding;
    const played = {
      ...analysis,
      seed: finding.seed,
      west: { params: west.team.values },
      east: { params: east.team.values },
    };
    const game = commandToReplay(west.typed, east.typed, played, options.limits);
    return { ...finding, command: `${game} --tick ${finding.tick}` };
  });
  return { ...analysis, findings };
}

/** Plays each finding's game again, since the run kept no actions. */
async function replaysOf(
  analysis: Analysis,
  teams: ByTeam<NamedTeam>,
  options: AnalyzeOptions,
  runner: Runner,
): Promise<Recording[]> {
  const recordings: Recording[] = [];
  for (const finding of analysis.findings) {
    const { west, east } = sidesIn(finding, teams);
    const game = {
      west: west.team,
      east: east.team,
      settings: { ...settingsOf(analysis), scenario: analysis.scenario, seed: finding.seed },
    };
    recordings.push(await playOn(runner, game, settleLimits(options.limits), 'actions'));
  }
  return recordings;
}

export async function analyzeTeams(teams: ByTeam<NamedTeam>, options: AnalyzeOptions, extras: Extras = {}) {
  const { html, signal } = options;
  const [a, b] = [teams.a.team, teams.b.team];
  const { newRunner = () => runnerFor([a, b], options), wantsPage = html !== undefined } = extras;
  const events = options.events === undefined ? undefined : new RunEvents(options.events);
  const onGame = events?.add.bind(events);
  const run = await runAnalysis(a, b, { ...options, maps: wantsPage, onGame }, newRunner()).finally(() =>
    events?.close(),
  );
  const analysis = withCommands(run.analysis, teams, options);
  const names = namesOf(teams);
  if (!wantsPage) return { analysis, names, tally: run.tally };

  const replays = await using(newRunner(), signal, (runner) =>
    replaysOf(analysis, teams, options, runner),
  ).catch((error) => {
    if (signal?.aborted) return [];
    throw error;
  });
  const shown = replays.map((replay) => (replay.result.ticks <= MAX_REPLAY_TICKS ? replay : undefined));
  const page = analysisPage({ analysis, names, maps: run.measured.maps, replays: shown });
  if (html !== undefined) writing('the page', html, () => writeFileSync(html, page));
  return { analysis, names, tally: run.tally, page };
}
