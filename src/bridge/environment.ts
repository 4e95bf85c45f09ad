// Serves games of `gridsoccer.learn`. Each answer is a line of JSON, and for some calls bytes after it.

import { loadParticipants } from '../api/setup.ts';
import { writeReplay } from '../formats/replay.ts';
import { type ScenarioOption, settleGame } from '../game/game-settings.ts';
import { checkWholeNumber, type Settings } from '../game/options.ts';
import { TURNS } from '../game/position.ts';
import { isBenched } from '../game/scenario.ts';
import { settleLimits } from '../judge/limits.ts';
import { TeamHost } from '../judge/team-host.ts';
import { OBSERVATION_SIZES } from '../kit/encoder.ts';
import {
  type Ending,
  Environment,
  type EnvironmentOptions,
  type WeightedTeam,
} from '../learn/environment.ts';
import { picture, recordingSoFar, viewLine } from '../learn/inspect.ts';
import { LoadedTeams } from '../learn/loaded-teams.ts';
import { STATE_SIZE, writeTrueState } from '../learn/true-state.ts';
import { type JudgeOptions, using } from '../run/runners.ts';
import type { Channel } from './channel.ts';
import { exceptionFor } from './exceptions.ts';
import { callerFor } from './teams.ts';

const MOST_GAMES = 100_000;

export type EnvironmentRequest = Omit<EnvironmentOptions, 'settings'> &
  Partial<Settings> &
  ScenarioOption &
  Pick<JudgeOptions, 'limits'> & {
    readonly opponents: readonly WeightedTeam[];
    readonly expert?: string;
    /** With those of the environment's other workers. Limits follow this, so that sharing changes no result. */
    readonly allGames: number;
  };

type Call =
  | { readonly call: 'reset'; readonly seeds: Parameters<Environment['reset']>[0] }
  | { readonly call: 'step'; readonly commands: string }
  | { readonly call: 'opponents'; readonly opponents: readonly WeightedTeam[]; readonly folder: string }
  | { readonly call: 'state' }
  | { readonly call: 'view' | 'picture' | 'replay'; readonly game: number };

function sendFrame(
  { frame }: Environment,
  endings: readonly Ending[],
  withReplays: boolean,
  channel: Channel,
): void {
  const described = endings.map(({ game, recording, lastObservations }) => ({
    game,
    result: recording.result,
    replay: withReplays ? writeReplay(recording) : null,
    players: lastObservations.map(({ player }) => player),
  }));
  const last = endings.flatMap(({ lastObservations }) => lastObservations.map(({ bytes }) => bytes));
  channel.sendWithBytes(described, [frame.bytes, ...last]);
}

function sendState({ episodes }: Environment, channel: Channel): void {
  const state = new Float32Array(episodes.length * STATE_SIZE);
  episodes.forEach(({ match, pitch }, game) => {
    writeTrueState(match.game, pitch, state, game * STATE_SIZE);
  });
  channel.sendWithBytes(null, [new Uint8Array(state.buffer)]);
}

/** For a call that changes nothing if it fails, so that the environment can go on. */
async function unlessRefused(channel: Channel, work: () => unknown): Promise<void> {
  try {
    channel.send('result', (await work()) ?? null);
  } catch (error) {
    const exception = exceptionFor(error);
    if (!exception) throw error;
    channel.send('error', exception);
  }
}

async function answer(request: Call, environment: Environment, withReplays: boolean, channel: Channel) {
  switch (request.call) {
    case 'reset':
      await environment.reset(request.seeds);
      return sendFrame(environment, [], withReplays, channel);
    case 'step':
      return sendFrame(environment, await environment.step(request.commands), withReplays, channel);
    case 'opponents':
      return unlessRefused(channel, () => {
        process.chdir(request.folder);
        return environment.setOpponents(request.opponents);
      });
    case 'state':
      return sendState(environment, channel);
    case 'view':
      return channel.send('result', viewLine(environment.episodes[request.game]));
    case 'picture':
      return channel.send('result', picture(environment.episodes[request.game]));
    case 'replay': {
      const recording = recordingSoFar(environment.episodes[request.game]);
      return channel.send(
        'result',
        recording && { result: recording.result, replay: writeReplay(recording) },
      );
    }
  }
}

/** Answers calls until Python stops it, and then throws. */
export async function serveEnvironment(request: EnvironmentRequest, channel: Channel): Promise<void> {
  const { allGames, opponents, observation, keepsActions } = request;
  checkWholeNumber('numEnvs', allGames, 1, MOST_GAMES);
  const settings = settleGame(request);
  const limits = settleLimits(request.limits);
  const playing = TURNS.map((turn) => !isBenched(settings.scenario, turn));
  if (!playing.slice(0, opponents.length > 0 ? 4 : 8).includes(true))
    throw new RangeError("scenario benches all of the learner's players, who are those of west");
  const caller = callerFor([], channel);
  const teams = new LoadedTeams({
    load: async (name) => (await loadParticipants([name], { limits }, caller))[0].team,
    // An expert may play both sides of a game, or be the opponent too.
    host: (team) => new TeamHost(team, limits, allGames, request.expert ? 2 : 1),
    warn: caller.warn,
  });

  await using(teams, channel.signal, async () => {
    const expert = request.expert === undefined ? undefined : await teams.read(request.expert);
    const environment = new Environment({ ...request, settings }, teams, expert?.host);
    await environment.setOpponents(opponents);
    channel.send('result', {
      observationSize: OBSERVATION_SIZES[observation],
      stateSize: STATE_SIZE,
      playing,
    });
    for (;;) await answer(JSON.parse(await channel.nextLine()), environment, keepsActions, channel);
  });
}
