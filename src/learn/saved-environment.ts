// An environment in mid-game as text. A team's memory cannot be copied, so a game is its seed and its actions,
// and is restored by playing it again. Teams are named by key, since their code is large and seldom changes.
import type { Scenario } from '../game/scenario.ts';
import type { Side } from '../game/team.ts';
import { ENGINE_VERSION } from '../judge/judge.ts';
import type { TeamHost } from '../judge/team-host.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import type { Environment } from './environment.ts';
import type { Episode } from './episode.ts';
import { keyOf, type LoadedTeams, type TeamSource } from './loaded-teams.ts';

export interface SavedEnvironment {
  readonly choices: string;
  /** Each is apart, so that other workers can share them out in another way. */
  readonly episodes: readonly string[];
  readonly teams: readonly string[];
}

interface SavedChoices {
  readonly engine: typeof ENGINE_VERSION;
  readonly scenario?: Scenario;
  readonly opponents: readonly (Omit<TeamSource, 'host'> & { team: string; weight: number })[];
  readonly expert?: string;
}

interface SavedEpisode {
  readonly seed: number;
  readonly scenario?: Scenario;
  readonly side: Side;
  readonly opponent?: string;
  readonly actions: string;
  readonly isRewarded: boolean;
  readonly isFinished: boolean;
}

const keyOfHost = (host: TeamHost | undefined) => host && keyOf(host.team);

function savedEpisode({ match, side, opponent, isRewarded, finished }: Episode): SavedEpisode {
  const { seed, scenario } = match.game;
  const actions = Buffer.from(match.actions).toString('base64');
  return { seed, scenario, side, opponent: keyOfHost(opponent), actions, isRewarded, isFinished: !!finished };
}

export function saveEnvironment(environment: Environment): SavedEnvironment {
  const { scenario, opponents, expert } = environment.planner.choices;
  const choices: SavedChoices = {
    engine: ENGINE_VERSION,
    scenario,
    opponents: opponents.map(({ source: { host, ...source }, weight }) => ({
      ...source,
      team: keyOf(host.team),
      weight,
    })),
    expert: keyOfHost(expert),
  };
  return {
    choices: JSON.stringify(choices),
    episodes: environment.episodes.map((episode) => JSON.stringify(savedEpisode(episode))),
    teams: [...new Set(environment.hosts)].map(({ team }) => keyOf(team)),
  };
}

/** `fetchTeam` is asked for each team that is not loaded. */
export async function restoreEnvironment(
  environment: Environment,
  saved: SavedEnvironment,
  teams: LoadedTeams,
  fetchTeam: (key: string) => Promise<PackedTeam>,
): Promise<void> {
  const choices: SavedChoices = JSON.parse(saved.choices);
  if (choices.engine !== ENGINE_VERSION)
    throw new RangeError(`the state is from gridsoccer ${choices.engine}, and this is ${ENGINE_VERSION}`);
  const hosts: Record<string, TeamHost> = {};
  for (const key of saved.teams) hosts[key] = teams.find(key) ?? teams.hostOf(await fetchTeam(key));
  const hostOf = (key: string | undefined) => (key === undefined ? undefined : hosts[key]);
  const expert = hostOf(choices.expert);
  const { planner } = environment;

  await environment.replay(
    saved.episodes.map((text) => {
      const { seed, scenario, side, opponent, actions, ...progress }: SavedEpisode = JSON.parse(text);
      const settings = { ...planner.settings, seed, scenario };
      const played = Buffer.from(actions, 'base64');
      return { settings, side, opponent: hostOf(opponent), expert, played, ...progress };
    }),
  );
  const opponents = choices.opponents.map(({ team, weight, ...source }) => ({
    source: teams.adopt({ ...source, host: hosts[team] }),
    weight,
  }));
  planner.choices = { scenario: choices.scenario, opponents, expert };
}
