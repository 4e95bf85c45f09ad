import type { Settings } from '../game/options.ts';
import type { Side } from '../game/team.ts';

/** What the studio's server offers its page: the teams and replays that were named on its command line. */
export interface Listing {
  readonly teams: readonly {
    readonly id: string;
    readonly path: string;
    /** Changes with each save. */
    readonly revision: string;
  }[];
  readonly replays: readonly { readonly id: string; readonly path: string }[];
  /** What to show when the page's address does not say. */
  readonly start: Partial<
    Settings & { west: string; east: string; replay: string; draw: Side; set: string[] }
  >;
}
