// All that a tournament's public files are made from. Under aliases, the private results stay behind it.
import type { Entry } from '../entries/admission.ts';
import { writeReplay } from '../formats/replay.ts';
import { resultOf } from '../game/result.ts';
import type { Side } from '../game/team.ts';
import { asPlayed, type CountedGame, type Ledger } from '../results/ledger.ts';
import type { Repeats } from '../results/repeats.ts';
import { type StandingsRow, standingsOf } from '../results/standings.ts';
import { type NotPlaying, type Privacy, type PublicModel, publicModelOf } from './public-model.ts';
import { publicHold } from './sentences.ts';

export class Publication implements PublicModel {
  readonly ledger: Ledger;
  readonly rejected: PublicModel['rejected'];
  readonly held: PublicModel['held'];
  readonly rows: readonly StandingsRow[];
  /** If so, the tournament's seed is kept back. */
  readonly hasAliases: boolean;
  /** A game's seed comes from its entries' private ids, so it could confirm a guess at them. */
  readonly showsSeeds: boolean;
  readonly #journal: Ledger['journal'];
  readonly #repeats: Repeats;
  readonly #originals: ReadonlyMap<string, Entry> | undefined;

  /** With no `privacy`, everything is shown as it is. */
  constructor(ledger: Ledger, others: NotPlaying, repeats: Repeats, privacy?: Privacy) {
    const model = privacy && publicModelOf(ledger, others, privacy);
    this.ledger = model?.ledger ?? ledger;
    this.rejected = model?.rejected ?? others.rejected.filter(({ absent }) => !absent);
    this.held = model?.held ?? others.held.map(({ id, kind }) => ({ id, message: publicHold(kind) }));
    this.rows = standingsOf(this.ledger);
    this.hasAliases = privacy !== undefined;
    this.showsSeeds = privacy?.showNames ?? true;
    this.#journal = ledger.journal;
    this.#repeats = repeats;
    this.#originals = model?.originals;
  }

  /** False once one of its games has gone differently when it was played again. */
  repeats(entry: Entry): boolean {
    return !this.#repeats.unrepeatableTeams.has(this.#original(entry));
  }

  /** The private entries whose teams' names are not published. */
  get unnamed(): Entry[] {
    return this.ledger.entries.flatMap((entry) =>
      entry.team.name === this.#original(entry).team.name ? [] : this.#original(entry),
    );
  }

  /** The private entries, each under its public id. */
  get underPublicIds(): Entry[] {
    return this.ledger.entries.map((entry) => ({ ...this.#original(entry), id: entry.id }));
  }

  canBeShown(game: CountedGame): boolean {
    return this.#repeats.canBeShown(this.#originalGame(game));
  }

  seedOf(game: CountedGame): number | undefined {
    return this.showsSeeds ? game.seed : undefined;
  }

  commandFor(game: CountedGame): string | undefined {
    return this.showsSeeds && this.canBeShown(game) ? this.ledger.commandFor(game) : undefined;
  }

  /** The text of a replay, with no logs or drawings, or nothing if the game does not repeat. */
  async replayOf(game: CountedGame, names: Record<Side, string>): Promise<string | undefined> {
    const recording = await this.#repeats.record(this.#originalGame(game));
    const record = asPlayed(game);
    if (!recording || !record) return undefined;
    const { actions, result } = recording;
    const values = { west: game.west.team.values, east: game.east.team.values };
    // The tick at which a limit is passed depends on the machine.
    const fault = record.fault && { ...record.fault, tick: result.fault?.tick ?? record.fault.tick };
    const shown = resultOf(result, names, values, { ...record, ticks: result.ticks, fault });
    return writeReplay({ result: shown, actions, notes: [] }, { hideSeed: !this.showsSeeds });
  }

  #original(entry: Entry): Entry {
    return this.#originals?.get(entry.key) ?? entry;
  }

  #originalGame(game: CountedGame): CountedGame {
    if (!this.#originals) return game;
    const [west, east] = [this.#original(game.west), this.#original(game.east)];
    const record = asPlayed(game) && this.#journal.game(west.key, east.key, game.pair);
    return { ...game, west, east, seed: record?.seed ?? game.seed, record, violation: undefined };
  }
}
