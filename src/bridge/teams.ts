// From the teams that Python names to loaded teams, and the runner that can play them.
import type { OperationCaller, TeamReference } from '../api/setup.ts';
import { infoOf } from '../game/params.ts';
import { tidyName } from '../game/text.ts';
import type { Runner } from '../judge/job.ts';
import { Judge } from '../judge/judge.ts';
import { packCallersTeam } from '../pack/callers-team.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import type { Channel } from './channel.ts';
import { ClassDriver } from './class-driver.ts';

/** A class that stays in Python's process. */
interface TeamClass {
  readonly id: string;
  /** The class's `name`, and the name of the class itself. */
  readonly name: string;
  readonly className: string;
  readonly params: unknown;
}

/** A string is a built-in team's id or a path. */
export type GivenTeam = string | TeamClass;

const isClass = (team: GivenTeam): team is TeamClass => typeof team !== 'string';

const packClass = ({ id, name, className, params }: TeamClass): PackedTeam => ({
  ...packCallersTeam(id, tidyName(name, className)),
  params: infoOf({ params }).params,
});

export const sourceOf = (team: GivenTeam): TeamReference => (isClass(team) ? packClass(team) : team);

/** Plays one game at a time and announces it, so that Python can say in which game a class raised. */
function runnerWithClasses(given: readonly GivenTeam[], channel: Channel): Runner {
  const drivers = new Map(given.filter(isClass).map(({ id }) => [id, new ClassDriver(id, channel)]));
  const judge = new Judge({ drivers });
  return {
    concurrency: 1,
    play([job], teams) {
      channel.send('start', { seed: job.seed, west: job.west.id });
      return judge.play([job], teams);
    },
    close: () => judge.close(),
  };
}

export function callerFor(given: readonly GivenTeam[], channel: Channel): OperationCaller {
  return {
    warn: (text) => channel.send('warning', text),
    notice: (text) => channel.send('notice', text),
    newRunner: given.some(isClass) ? () => runnerWithClasses(given, channel) : undefined,
  };
}
