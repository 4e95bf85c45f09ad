// Serves games of `gridsoccer.learn`. Each answer is a line of JSON, and for some calls bytes after it.

import { ENVIRONMENT } from '../api/operations.ts';
import { checkOptions } from '../api/schema.ts';
import { loadParticipants, readSettings } from '../api/setup.ts';
import { writeReplay } from '../formats/replay.ts';
import { checkWholeNumber } from '../game/options.ts';
import { settleLimits } from '../judge/limits.ts';
import { TeamHost } from '../judge/team-host.ts';
import { type Ending, Environment, type EnvironmentOptions } from '../learn/environment.ts';
import { picture, recordingSoFar, viewLine } from '../learn/inspect.ts';
import { LoadedTeams } from '../learn/loaded-teams.ts';
import type { WeightedTeam } from '../learn/planner.ts';
import { restoreEnvironment, type SavedEnvironment, saveEnvironment } from '../learn/saved-environment.ts';
import { STATE_SIZE, trueStates } from '../learn/true-state.ts';
import { type JudgeOptions, using } from '../run/runners.ts';
import type { Channel } from './channel.ts';
import { exceptionFor } from './exceptions.ts';
import { callerFor } from './teams.ts';

const MOST_GAMES = 100_000;

type EnvironmentRequest = EnvironmentOptions &
  Pick<JudgeOptions, 'limits'> & {
    readonly hasExpert: boolean;
    /** With those of the environment's other workers. Limits follow this, so that sharing changes no result. */
    readonly allGames: number;
  };

/** One of these that fails has changed nothing, and so the environment goes on. */
type Change =
  | { readonly call: 'scenario'; readonly scenario?: unknown; readonly folder: string }
  | { readonly call: 'opponents'; readonly opponents: readonly WeightedTeam[]; readonly folder: string }
  | { readonly call: 'expert'; readonly team: string }
  | ({ readonly call: 'restore' } & SavedEnvironment);

type Call =
  | Change
  | { readonly call: 'reset'; readonly seeds: Parameters<Environment['reset']>[0] }
  | { readonly call: 'step'; readonly commands: string }
  | { readonly call: 'state' | 'save' | 'close' }
  | { readonly call: 'team'; readonly key: string }
  | { readonly call: 'view' | 'picture' | 'replay'; readonly game: number };

function checkedSettings(request: object) {
  const given = Object.entries(request).filter(([name]) => name in ENVIRONMENT.fields);
  return readSettings(checkOptions(ENVIRONMENT, Object.fromEntries(given), 'python')).settings;
}

/** An environment and its copies, which have the same options and share their teams. */
class Copies {
  readonly #options: EnvironmentOptions;
  readonly #teams: LoadedTeams;
  readonly #channel: Channel;
  readonly #environments = new Map<number, Environment>();

  constructor(options: EnvironmentOptions, teams: LoadedTeams, channel: Channel) {
    this.#options = options;
    this.#teams = teams;
    this.#channel = channel;
  }

  /** It is made when it is first named. */
  numbered(copy: number): Environment {
    const environment = this.#environments.get(copy) ?? new Environment(this.#options, this.#teams);
    this.#environments.set(copy, environment);
    return environment;
  }

  /** Teams that have been replaced are closed as others are added, so that they do not pile up. */
  closeUnusedTeams(): Promise<void> {
    return this.#teams.closeAllBut(new Set([...this.#environments.values()].flatMap(({ hosts }) => hosts)));
  }

  async answer(request: Call & { readonly copy: number }): Promise<void> {
    const channel = this.#channel;
    const environment = this.numbered(request.copy);
    switch (request.call) {
      case 'reset':
        await environment.reset(request.seeds);
        return this.#sendFrame(environment, []);
      case 'step':
        return this.#sendFrame(environment, await environment.step(request.commands));
      case 'state':
        return channel.sendWithBytes(null, [trueStates(environment.episodes)]);
      case 'save':
        return channel.send('result', saveEnvironment(environment));
      case 'team':
        return channel.send('result', JSON.stringify(this.#teams.find(request.key)?.team));
      case 'close':
        // Python does not wait for this one.
        this.#environments.delete(request.copy);
        return environment.close();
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
    try {
      channel.send('result', (await this.#change(environment, request)) ?? null);
    } catch (error) {
      const exception = exceptionFor(error);
      if (!exception) throw error;
      channel.send('error', exception);
    }
  }

  async #change(environment: Environment, request: Change): Promise<unknown> {
    const { planner } = environment;
    switch (request.call) {
      case 'scenario':
        process.chdir(request.folder);
        return planner.setScenario(
          checkedSettings({ ...this.#options, scenario: request.scenario }).scenario,
        );
      case 'opponents':
        process.chdir(request.folder);
        return planner.setOpponents(request.opponents);
      case 'expert':
        return planner.setExpert(request.team);
      case 'restore':
        return restoreEnvironment(environment, request, this.#teams, async (key) => {
          this.#channel.sendLine(`team ${JSON.stringify(key)}`);
          return JSON.parse(await this.#channel.nextLine());
        });
    }
  }

  #sendFrame({ frame }: Environment, endings: readonly Ending[]): void {
    const described = endings.map(({ game, recording, lastObservations }) => ({
      game,
      result: recording.result,
      replay: this.#options.keepsActions ? writeReplay(recording) : null,
      players: lastObservations.map(({ player }) => player),
    }));
    const last = endings.flatMap((each) => [
      each.lastState,
      ...each.lastObservations.map(({ bytes }) => bytes),
    ]);
    this.#channel.sendWithBytes(described, [frame.bytes, ...last]);
  }
}

/** Answers calls until Python stops it, and then throws. */
export async function serveEnvironment(request: EnvironmentRequest, channel: Channel): Promise<void> {
  const { allGames, hasExpert } = request;
  checkedSettings(request);
  checkWholeNumber('numEnvs', allGames, 1, MOST_GAMES);
  const limits = settleLimits(request.limits);
  const caller = callerFor([], channel);
  const teams = new LoadedTeams({
    load: async (name) => (await loadParticipants([name], { limits }, caller))[0].team,
    // An expert may play both sides of a game, or be the opponent too.
    host: (team) => new TeamHost(team, limits, allGames, hasExpert ? 2 : 1),
    warn: caller.warn,
  });

  await using(teams, channel.signal, async () => {
    const copies = new Copies(request, teams, channel);
    channel.send('result', { observationSize: copies.numbered(0).frame.size, stateSize: STATE_SIZE });
    for (;;) {
      await copies.answer(JSON.parse(await channel.nextLine()));
      if (teams.hasGrown) await copies.closeUnusedTeams();
    }
  });
}
