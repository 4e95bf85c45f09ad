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
import { type Ending, Environment, type EnvironmentOptions } from '../learn/environment.ts';
import { picture, recordingSoFar, viewLine } from '../learn/inspect.ts';
import { OpponentPool } from '../learn/opponent-pool.ts';
import { STATE_SIZE, writeTrueState } from '../learn/true-state.ts';
import { type JudgeOptions, using } from '../run/runners.ts';
import type { Channel } from './channel.ts';
import { callerFor } from './teams.ts';

const MOST_GAMES = 100_000;

export type EnvironmentRequest = Omit<EnvironmentOptions, 'settings'> &
  Partial<Settings> &
  ScenarioOption &
  Pick<JudgeOptions, 'limits'> & {
    readonly opponents: readonly { team: string; weight: number }[];
    /** With those of the environment's other workers. Limits follow this, so that sharing changes no result. */
    readonly allGames: number;
  };

type Call =
  | { readonly call: 'reset'; readonly seeds: Parameters<Environment['reset']>[0] }
  | { readonly call: 'step'; readonly commands: string }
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

async function answer(request: Call, environment: Environment, withReplays: boolean, channel: Channel) {
  switch (request.call) {
    case 'reset':
      await environment.reset(request.seeds);
      return sendFrame(environment, [], withReplays, channel);
    case 'step':
      return sendFrame(environment, await environment.step(request.commands), withReplays, channel);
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
  const ids = opponents.map(({ team }) => team);
  const participants = await loadParticipants(ids, { limits }, callerFor([], channel));

  await using(new OpponentPool(), channel.signal, async (pool) => {
    participants.forEach(({ team }, index) => {
      pool.add(new TeamHost(team, limits, allGames), opponents[index].weight);
    });
    const environment = new Environment({ ...request, settings }, pool);
    channel.send('result', {
      observationSize: OBSERVATION_SIZES[observation],
      stateSize: STATE_SIZE,
      playing,
    });
    for (;;) await answer(JSON.parse(await channel.nextLine()), environment, keepsActions, channel);
  });
}
