// What the teams on show declare: their names and parameters.
import { signal } from '@preact/signals';
import { problemInParams, type TeamInfo } from '../../game/params.ts';
import { type Params, SIDES } from '../../game/team.ts';
import type { StudioFixture } from '../sandbox/messages.ts';
import { infoAbout, type TeamsAtHand } from './games.ts';

export class Declared {
  /** By the team's id. A team that cannot be loaded keeps what it last declared, so the page does not jump. */
  readonly #infos = signal<Readonly<Record<string, TeamInfo>>>({});
  #asking = new AbortController();

  follow(fixture: StudioFixture, teams: TeamsAtHand): void {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    for (const id of new Set(SIDES.map((side) => fixture[side]))) {
      infoAbout(id, teams).then(
        (info) => {
          if (!signal.aborted) this.#infos.value = { ...this.#infos.value, [id]: info };
        },
        // The game itself gives the reason.
        () => {},
      );
    }
  }

  /** None if the declaration has a mistake. */
  paramsOf(id: string): Params {
    return this.problemOf(id) ? {} : (this.#infos.value[id]?.params ?? {});
  }

  problemOf(id: string): string | undefined {
    const params = this.#infos.value[id]?.params;
    return params && problemInParams(params);
  }
}
