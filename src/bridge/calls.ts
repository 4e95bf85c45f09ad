// What Python may ask for. Options and results are those of `gridsoccer/node`.

import { type AnalyzeOptions, analyzeTeams } from '../api/analyze.ts';
import { MAX_REPLAY_TICKS, writeReplay } from '../formats/replay.ts';
import { type ScenarioOption, settleGame } from '../game/game-settings.ts';
import type { MatchOptions, Recording } from '../game/match.ts';
import type { Settings } from '../game/options.ts';
import { faultsOf } from '../game/result.ts';
import { otherSide, SIDES } from '../game/team.ts';
import { settleLimits } from '../judge/limits.ts';
import { replayPage } from '../pages/viewer.ts';
import { withValuesByTeam } from '../run/params.ts';
import { type JudgeOptions, playOn, runnerFor, using } from '../run/runners.ts';
import { type CompareOptions, runComparison } from '../schedule/compare.ts';
import type { Tally } from '../stats/tally.ts';
import { describeFault } from '../terminal/wording.ts';
import type { Channel } from './channel.ts';
import { type EnvironmentRequest, serveEnvironment } from './environment.ts';
import { answerAboutReplay, type ReplayRequest } from './replays.ts';
import { type GivenTeam, isClass, loadGiven, runnerWithClasses, runOptionsFor } from './teams.ts';
import { type TuneRequest, tune } from './tune.ts';

interface WithTeams {
  readonly teams: readonly GivenTeam[];
}
type PlayRequest = WithTeams &
  Partial<Settings> &
  ScenarioOption &
  Pick<MatchOptions, 'params'> &
  JudgeOptions & { readonly notes: boolean };
type AnalyzeRequest = WithTeams & AnalyzeOptions & { readonly page: boolean };

export type Request =
  | ({ readonly call: 'play' } & PlayRequest)
  | ({ readonly call: 'compare' } & WithTeams & CompareOptions)
  | ({ readonly call: 'analyze' } & AnalyzeRequest)
  | ({ readonly call: 'replay' } & ReplayRequest)
  | ({ readonly call: 'environment' } & EnvironmentRequest)
  | ({ readonly call: 'tune' } & TuneRequest)
  | { readonly call: 'page'; readonly replay: string };

const replayOf = (recording: Recording) =>
  recording.result.ticks <= MAX_REPLAY_TICKS ? writeReplay(recording) : null;

async function play(request: PlayRequest, channel: Channel) {
  const settings = settleGame(request);
  const limits = settleLimits(request.limits);
  const [west, east] = withValuesByTeam(
    await loadGiven(request.teams, request, channel),
    SIDES,
    request.params,
  );
  const recording = await using(runnerWithClasses(request.teams, channel), channel.signal, (runner) =>
    playOn(runner, { west, east, settings }, limits, request.notes ? 'notes' : 'actions'),
  );
  return { result: recording.result, replay: replayOf(recording) };
}

/** A comparison only counts forfeits, so each team's first fault is told as a warning. */
function faultWarnings({ firstFault }: Tally): string[] {
  return (['a', 'b'] as const).flatMap((team) => {
    const game = firstFault[team];
    if (!game) return [];
    const { result } = game;
    const side = team === 'a' ? game.side : otherSide(game.side);
    const faults = faultsOf(result).filter((fault) => fault.side === side);
    return `${result[side].name} failed as ${side} with seed=${result.seed}: ${describeFault(faults[0])}`;
  });
}

/** Teams A and B, and the options of a run between them. */
async function prepare<Options extends CompareOptions>(request: WithTeams & Options, channel: Channel) {
  const options = {
    ...request,
    ...settleGame(request),
    ...runOptionsFor(request, channel),
  };
  const loaded = await loadGiven(request.teams, options, channel);
  const [a, b] = withValuesByTeam(loaded, ['a', 'b'], request.params);
  const newRunner = () =>
    request.teams.some(isClass) ? runnerWithClasses(request.teams, channel) : runnerFor([a, b], options);
  return { a, b, options, newRunner };
}

async function compare(request: WithTeams & CompareOptions, channel: Channel) {
  const { a, b, options, newRunner } = await prepare(request, channel);
  const { comparison, tally } = await runComparison(a, b, options, newRunner());
  for (const warning of faultWarnings(tally)) channel.send('warning', warning);
  return comparison;
}

async function analyze(request: AnalyzeRequest, channel: Channel) {
  const { a, b, options, newRunner } = await prepare(request, channel);
  const [typedA, typedB] = request.teams.map((team) => (isClass(team) ? undefined : team));
  const teams = { a: { team: a, typed: typedA }, b: { team: b, typed: typedB } };
  const { analysis, tally, page } = await analyzeTeams(teams, options, {
    newRunner,
    wantsPage: request.page,
  });
  for (const warning of faultWarnings(tally)) channel.send('warning', warning);
  return { analysis, page };
}

export async function answer(request: Request, channel: Channel): Promise<unknown> {
  if (request.call === 'analyze') return analyze(request, channel);
  if (request.call === 'replay') return answerAboutReplay(request, channel);
  if (request.call === 'environment') return serveEnvironment(request, channel);
  if (request.call === 'page') return replayPage(request.replay);
  if (request.call === 'tune') return tune(request, channel);
  return request.call === 'play' ? play(request, channel) : compare(request, channel);
}
