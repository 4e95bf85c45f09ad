// What Python may ask for. Each call loads only what it needs, since each is a process of its own.

import {
  ANALYZE,
  CHECK,
  COMPARE,
  EXPLOIT,
  GRADE,
  LEAGUE,
  PLAY,
  PLAYOFF,
  SUBMIT,
  TOURNAMENT,
  TUNE,
} from '../api/operations.ts';
import { checkOptions, type Operation, type OptionsOf } from '../api/schema.ts';
import type { OperationCaller, TeamReference } from '../api/setup.ts';
import { MAX_REPLAY_TICKS, writeReplay } from '../formats/replay.ts';
import type { Fault } from '../game/fault.ts';
import { faultsOf } from '../game/result.ts';
import { otherSide } from '../game/team.ts';
import type { SidedGame, Tally } from '../stats/tally.ts';
import { describeFault } from '../terminal/wording.ts';
import type { Channel } from './channel.ts';
import { callerFor, type GivenTeam, sourceOf } from './teams.ts';

interface OperationRequest {
  readonly teams: readonly GivenTeam[];
  readonly options: unknown;
}

function operation<Of extends Operation, Source extends TeamReference = TeamReference>(
  definition: Of,
  run: (teams: Source[], options: OptionsOf<Of>, caller: OperationCaller) => Promise<unknown>,
) {
  return ({ teams, options }: OperationRequest, channel: Channel) => {
    const onProgress = (...progress: number[]) => channel.send('progress', progress);
    const checked = { ...checkOptions(definition, options, 'python'), signal: channel.signal, onProgress };
    return run(teams.map(sourceOf) as Source[], checked, callerFor(teams, channel));
  };
}

function warnOfFault({ result, side }: SidedGame, fault: Fault, caller: OperationCaller): void {
  const { name, params } = result[side];
  const values = params ? ` and ${JSON.stringify(params)}` : '';
  caller.warn(`${name} failed as ${side} with seed=${result.seed}${values}: ${describeFault(fault)}`);
}

/** A comparison only counts forfeits, so each team's first fault is told as a warning. */
function warnOfFaults({ firstFault: { a, b } }: Tally, caller: OperationCaller): void {
  for (const game of [a, b && { ...b, side: otherSide(b.side) }]) {
    const fault = game && faultsOf(game.result).find(({ side }) => side === game.side);
    if (game && fault) warnOfFault(game, fault, caller);
  }
}

async function compare(teams: TeamReference[], options: OptionsOf<typeof COMPARE>, caller: OperationCaller) {
  const compared = await (await import('../api/compare.ts')).compareTeams(teams, options, caller);
  for (const { tally } of compared.matchups) warnOfFaults(tally, caller);
  return compared;
}

const CALLS = {
  play: operation(PLAY, async (teams, options, caller) => {
    const { playTeams } = await import('../api/play.ts');
    const recording = await playTeams(teams, options, caller, { actions: true, notes: options.notes });
    const { result } = recording;
    return { result, replay: result.ticks <= MAX_REPLAY_TICKS ? writeReplay(recording) : null };
  }),
  check: operation(CHECK, async ([team]: string[], options, caller) => {
    const { checkTeam } = await import('../api/check.ts');
    return (await checkTeam(team, options, caller)).result;
  }),
  compare: operation(COMPARE, async (...call) => (await compare(...call)).matchups[0].comparison),
  gauntlet: operation(COMPARE, async (...call) => (await compare(...call)).gauntlet),
  analyze: operation(ANALYZE, async (teams, options, caller) => {
    const { analyzeTeams } = await import('../api/analyze.ts');
    const { analysis, tally, page } = await analyzeTeams(teams, options, caller);
    warnOfFaults(tally, caller);
    return { analysis, page };
  }),
  tune: operation(TUNE, async (teams, options, caller) => {
    const { tuneTeam } = await import('../api/tune.ts');
    const { tuning, firstForfeit } = await tuneTeam(teams, options, caller);
    if (firstForfeit) warnOfFault(firstForfeit, firstForfeit.fault, caller);
    return tuning;
  }),
  exploit: operation(EXPLOIT, async ([team]: string[], options, caller) =>
    (await import('../api/exploit.ts')).exploitTeam(team, options, caller),
  ),
  tournament: operation(TOURNAMENT, async (teams: string[], options, caller) => {
    const { runTournament } = await import('../api/tournament.ts');
    return (await runTournament(teams, options, caller)).result;
  }),
  grade: operation(GRADE, async (teams: string[], options, caller) => {
    const { runGrading } = await import('../api/grade.ts');
    return (await runGrading(teams, options, caller)).result;
  }),
  /** It has two results: where it listens, and nothing once it has stopped. */
  league: (request: OperationRequest, channel: Channel) =>
    operation(LEAGUE, async ([folder]: string[], options, { notice }) => {
      const { runLeague } = await import('../api/league.ts');
      await runLeague(folder, options, {
        notice,
        warn: notice,
        listening: (url) => channel.send('result', { url }),
      });
      return null;
    })(request, channel),
  submit: operation(SUBMIT, async ([team]: string[], options, caller) => {
    const { submitTeam } = await import('../api/submit.ts');
    return submitTeam(team, options, caller);
  }),
  playoff: operation(PLAYOFF, async ([folder]: string[], options, caller) =>
    (await import('../api/playoff.ts')).runPlayoff(folder, options, caller),
  ),
  environment: async (request: never, channel: Channel) =>
    (await import('./environment.ts')).serveEnvironment(request, channel),
  replay: async (request: never, channel: Channel) =>
    (await import('./files.ts')).answerAboutReplay(request, channel),
  export: async (request: never, channel: Channel) =>
    (await import('./export.ts')).serveExport(request, channel),
  write: async (request: never) => (await import('./files.ts')).writeFiles(request),
};

export const answer = (request: { readonly call: keyof typeof CALLS }, channel: Channel): Promise<unknown> =>
  CALLS[request.call](request as never, channel);
