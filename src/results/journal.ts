import { join } from 'node:path';
import { Log } from '../files/log.ts';
import {
  CLASS_JOURNALS,
  type GameRecord,
  JOURNAL,
  type JournalHeader,
  type JournalKind,
  type JournalRecord,
  type RoundRecord,
  type Ruling,
} from '../formats/journal.ts';
import { type GameResult, resultOf } from '../game/result.ts';
import type { Fixture } from '../schedule/pairs.ts';
import type { Contestant } from '../schedule/terms.ts';

/** The record of a tournament or a grading: its games, rulings and rounds. */
export class Journal extends Log<JournalHeader, JournalRecord> {
  gamesPerPairing: number | undefined;
  /** Of a Swiss tournament: how many rounds were asked for, and those that have been drawn. */
  rounds: number | undefined;
  readonly drawn: RoundRecord[] = [];
  readonly rulings: Ruling[] = [];
  readonly violations: GameRecord[] = [];
  /** By the two keys, west first, and then by pair. */
  readonly #games = new Map<string, Map<string, GameRecord[]>>();

  constructor(folder: string, kind: JournalKind) {
    super(join(folder, JOURNAL), CLASS_JOURNALS[kind]);
    for (const record of this.stored) this.#remember(record);
  }

  game(west: string, east: string, pair: number): GameRecord | undefined {
    return this.#games.get(west)?.get(east)?.[pair];
  }

  override add(records: readonly JournalRecord[]): void {
    super.add(records);
    for (const record of records) this.#remember(record);
  }

  #remember(record: JournalRecord): void {
    if (record.type === 'game') this.#rememberGame(record);
    else if (record.type === 'length') this.gamesPerPairing = record.games;
    else if (record.type === 'rounds') this.rounds = record.rounds;
    else if (record.type === 'round') this.drawn.push(record);
    else if (record.type !== 'annulled') this.rulings.push(record);
  }

  #rememberGame(record: GameRecord): void {
    const byEast = this.#games.get(record.west) ?? new Map<string, GameRecord[]>();
    const games = byEast.get(record.east) ?? [];
    this.#games.set(record.west, byEast.set(record.east, games));
    if (games[record.pair]) return;
    games[record.pair] = record;
    if (record.fault?.kind === 'violation') this.violations.push(record);
  }
}

export const recordIn = (
  journal: Pick<Journal, 'game'>,
  { west, east, pair }: Fixture<Contestant>,
): GameRecord | undefined => journal.game(west.key, east.key, pair);

export function resultIn(journal: Journal, fixture: Fixture<Contestant>): GameResult | undefined {
  const record = recordIn(journal, fixture);
  if (!record || !journal.header) return undefined;
  const [west, east] = [fixture.west.team, fixture.east.team];
  const names = { west: west.name, east: east.name };
  return resultOf(
    { ...journal.header, seed: record.seed },
    names,
    { west: west.values, east: east.values },
    record,
  );
}
