import { describeFault } from '../terminal/wording.ts';
import { runTuning, type Tuning, type TuningOptions } from '../tune/run.ts';
import type { Channel } from './channel.ts';
import { type GivenTeam, isClass, loadGiven, runnerWithClasses, runOptionsFor } from './teams.ts';

/** The team to tune, and then its opponents. */
export type TuneRequest = TuningOptions & { readonly teams: readonly GivenTeam[] };

export async function tune(request: TuneRequest, channel: Channel): Promise<Tuning> {
  const options = {
    ...request,
    ...runOptionsFor(request, channel),
    onProgress: (played: number, games: number) => channel.send('progress', [played, games]),
  };
  const [team, ...opponents] = await loadGiven(request.teams, options, channel);
  const runner = request.teams.some(isClass) ? runnerWithClasses(request.teams, channel) : undefined;
  const { tuning, firstForfeit } = await runTuning(team, opponents, options, runner);
  if (firstForfeit) {
    const { result, side, fault } = firstForfeit;
    const game = `as ${side} with seed=${result.seed} and ${JSON.stringify(result[side].params)}`;
    channel.send('warning', `${team.name} failed ${game}: ${describeFault(fault)}`);
  }
  return tuning;
}
