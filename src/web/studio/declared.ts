// What the teams on show declare: their names and parameters.
import { signal } from '@preact/signals';
import { problemInParams, settleValues, type TeamInfo } from '../../game/params.ts';
import { type Params, SIDES, type Side } from '../../game/team.ts';
import { isBuiltIn } from '../../pack/built-in.ts';
import { checkTeams, infoAbout } from './games.ts';
import type { Origin } from './origin.ts';
import { valuesBySide, valuesStillSet } from './values.ts';

const soundParams = (info: TeamInfo | undefined): Params =>
  info?.params && !problemInParams(info.params) ? info.params : {};

export class Declared {
  /** By the team's id. A team that cannot be loaded keeps what it last declared, so the page does not jump. */
  readonly #infos = signal<Readonly<Record<string, TeamInfo>>>({});
  #asking = new AbortController();

  follow(origin: Origin): void {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    for (const id of new Set(SIDES.map((side) => origin.fixture[side]))) {
      infoAbout(id, origin).then(
        (info) => {
          if (!signal.aborted) this.#infos.value = { ...this.#infos.value, [id]: info };
        },
        // The game itself gives the reason.
        () => {},
      );
    }
  }

  /** The origin with the values that its code takes, as it will play them. Throws as `--set` does. */
  async settle(origin: Origin): Promise<Origin> {
    checkTeams(origin);
    const { fixture } = origin;
    const settleSide = async (side: Side) => {
      const [id, set] = [fixture[side], fixture.params?.[side]];
      if (!set) return undefined;
      const before = this.paramsOf(id);
      const info = await infoAbout(id, origin);
      // A built-in team's code never changes, so a value that it refuses is a mistake.
      return settleValues(info, isBuiltIn(id) ? set : valuesStillSet(set, before, soundParams(info)));
    };
    const [west, east] = await Promise.all(SIDES.map(settleSide));
    return { ...origin, fixture: { ...fixture, params: valuesBySide((side) => ({ west, east })[side]) } };
  }

  /** None if the declaration has a mistake. */
  paramsOf(id: string): Params {
    return soundParams(this.#infos.value[id]);
  }

  problemOf(id: string): string | undefined {
    const params = this.#infos.value[id]?.params;
    return params && problemInParams(params);
  }
}
