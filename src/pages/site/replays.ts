// The games that the site's viewer can show. The journal has no actions, so each is played again.
import pMap from 'p-map';
import { slugOf } from '../../common/names.ts';
import type { Entry } from '../../entries/admission.ts';
import type { StagedFolder } from '../../files/staging.ts';
import { replayScript } from '../../formats/embedded-replay.ts';
import { ReplayError, readReplay } from '../../formats/replay.ts';
import { faultsOf } from '../../game/result.ts';
import type { Publication } from '../../privacy/publication.ts';
import { gamesIn, type Highlights, highlightsOf } from '../../results/highlights.ts';
import { asPlayed, type CountedGame, type Ledger } from '../../results/ledger.ts';
import { wentAsRecorded } from '../../results/repeats.ts';
import { teamLabel } from './team-names.ts';

export const REPLAYS = 'games';

/** Measured on games of the starter teams. Replays are compressed, so it varies with the teams. */
const BYTES = { perGame: 450, perTick: 0.3 };

/** About how much room the replays of all the games take. */
export function bytesForAllReplays(ledger: Ledger): number {
  let bytes = 0;
  for (const game of ledger.games())
    if (game.record) bytes += BYTES.perGame + BYTES.perTick * game.record.ticks;
  return bytes;
}

const fileOf = (name: string) => `${REPLAYS}/${name}.js`;

const namesIn = ({ west, east }: CountedGame) => ({ west: teamLabel(west), east: teamLabel(east) });

export class Replays {
  readonly highlights = new Map<Entry, Highlights>();
  /** Whether every game is to have a replay, and not only the highlights. */
  readonly hasAll: boolean;
  readonly #publication: Publication;
  readonly #folder: StagedFolder;
  /** Namesakes with the same content, which their keys do not tell apart. */
  readonly #twins: ReadonlySet<Entry>;
  /** By name: the games that have been asked for. Each has its file, or else cannot be shown. */
  readonly #games = new Map<string, CountedGame>();
  readonly #seeds = new Set<number>();

  constructor(publication: Publication, folder: StagedFolder, hasAll: boolean) {
    const { entries } = publication.ledger;
    this.hasAll = hasAll;
    this.#publication = publication;
    this.#folder = folder;
    this.#twins = new Set(entries.filter((a) => entries.some((b) => a !== b && a.key === b.key)));
  }

  get files(): string[] {
    return [...this.#games]
      .filter(([, game]) => this.#publication.canBeShown(game))
      .map(([name]) => fileOf(name));
  }

  /** The name by which the viewer finds a game, if the site has its replay. */
  nameOf(game: CountedGame): string | undefined {
    // Few games have a replay, and a name is slow to make.
    if (!this.#seeds.has(game.seed)) return undefined;
    const name = this.#nameFor(game);
    return this.#games.has(name) && this.#publication.canBeShown(game) ? name : undefined;
  }

  /** A highlight that goes differently gives way to the next best, until all that are picked have repeated. */
  async record(concurrency: number, onProgress?: (done: number, games: number) => void): Promise<void> {
    const { ledger, rows } = this.#publication;
    const keepEach = (games: Iterable<CountedGame>, total: number) => {
      let done = 0;
      const keep = (game: CountedGame) => this.#keep(game).finally(() => onProgress?.(++done, total));
      return pMap(games, keep, { concurrency });
    };
    if (this.hasAll) await keepEach(ledger.games(), ledger.gameCount);
    for (let haveRepeated = false; !haveRepeated; ) {
      for (const row of rows)
        this.highlights.set(
          row.entry,
          highlightsOf(row, rows, ledger, (game) => this.#publication.canBeShown(game)),
        );
      const picked = [...this.highlights.values()].flatMap(gamesIn);
      haveRepeated = (await keepEach(picked, picked.length)).every(Boolean);
    }
  }

  #nameFor({ west, east, seed }: CountedGame): string {
    const identityOf = (entry: Entry) => (this.#twins.has(entry) ? `${entry.key} ${entry.id}` : entry.key);
    return slugOf(
      `${west.alias ?? west.label} ${east.alias ?? east.label}`,
      `${identityOf(west)} ${identityOf(east)} ${seed}`,
    );
  }

  #isUpToDate(name: string, game: CountedGame): boolean {
    try {
      const { result } = readReplay(this.#folder.read(fileOf(name)) ?? '');
      const { west, east } = namesIn(game);
      const messagesIn = (outcome = {}) => JSON.stringify(faultsOf(outcome).map(({ message }) => message));
      return (
        wentAsRecorded(asPlayed(game), result) &&
        result.west.name === west &&
        result.east.name === east &&
        messagesIn(result) === messagesIn(asPlayed(game))
      );
    } catch (error) {
      if (error instanceof ReplayError) return false;
      throw error;
    }
  }

  /** Resolves to false if the game turns out not to repeat. */
  async #keep(game: CountedGame): Promise<boolean> {
    const name = this.#nameFor(game);
    if (this.#games.has(name) || !this.#publication.canBeShown(game)) return true;
    this.#games.set(name, game);
    this.#seeds.add(game.seed);
    if (this.#isUpToDate(name, game)) return true;
    const replay = await this.#publication.replayOf(game, namesIn(game));
    if (replay) this.#folder.write(fileOf(name), replayScript(replay));
    return replay !== undefined;
  }
}
