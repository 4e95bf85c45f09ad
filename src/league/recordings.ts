// Stored games, played again to be shown or analyzed. They have workers of their own, so no round is waited for.
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { LoadError } from '../common/errors.ts';
import { MAX_REPLAY_TICKS } from '../formats/replay.ts';
import type { Recording } from '../game/match.ts';
import { wentAsRecorded } from '../results/repeats.ts';
import { playOn } from '../run/runners.ts';
import type { Terms } from '../schedule/terms.ts';
import type { PackVersion } from './packed-versions.ts';
import { RequestRefusal } from './refusal.ts';
import { RenewedPool } from './renewed-pool.ts';
import type { StoredGame } from './store/games.ts';

const KEPT_BYTES = 50_000_000;
/** A rough size in memory of one mark, and of a recording with nothing in it. */
const SMALL_OBJECT_BYTES = 100;
/** Anybody may ask for a replay, so visitors have a line of their own, and cannot fill the students'. */
const MOST_WAITING = { visitor: 8, member: 100 };

interface Wanted {
  readonly game: StoredGame;
  readonly keep: 'actions' | 'notes';
}

function sizeOf({ recording }: { recording?: Recording }): number {
  const notes = (recording?.notes ?? []).map(
    ({ log, marks }) => log.join('').length + (marks.length + 1) * SMALL_OBJECT_BYTES,
  );
  return notes.reduce((sum, bytes) => sum + bytes, SMALL_OBJECT_BYTES + (recording?.actions.length ?? 0));
}

export class Recordings {
  readonly #terms: Terms;
  readonly #packed: PackVersion;
  readonly #pool = new RenewedPool(2);
  readonly #lines = { visitor: pLimit(1), member: pLimit(1) };
  readonly #kept = new LRUCache<
    string,
    { recording?: Recording },
    Wanted & { asker: keyof typeof MOST_WAITING }
  >({
    maxSize: KEPT_BYTES,
    sizeCalculation: sizeOf,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: { asker, ...wanted } }) => {
      const line = this.#lines[asker];
      if (line.pendingCount >= MOST_WAITING[asker])
        throw new RequestRefusal(
          'busy',
          'many games are being asked for just now. Try again in a moment.',
          5,
        );
      return { recording: await line(() => this.#play(wanted)) };
    },
  });

  constructor(terms: Terms, packed: PackVersion) {
    this.#terms = terms;
    this.#packed = packed;
  }

  /** It has both teams' notes and faults. Undefined if the game goes differently now, or cannot be played. */
  async of(
    game: StoredGame,
    keep: Wanted['keep'],
    asker: keyof typeof MOST_WAITING,
  ): Promise<Recording | undefined> {
    if (game.ticks > MAX_REPLAY_TICKS) return undefined;
    return (await this.#kept.forceFetch(`${game.id} ${keep}`, { context: { game, keep, asker } })).recording;
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  async #play({ game, keep }: Wanted): Promise<Recording | undefined> {
    const { limits, ...settings } = this.#terms;
    try {
      const [west, east] = await Promise.all([game.west, game.east].map(this.#packed));
      const planned = { west, east, settings: { ...settings, seed: game.seed } };
      const recording = await this.#pool.use((pool) => playOn(pool, planned, limits, keep));
      return wentAsRecorded(game, recording.result) ? recording : undefined;
    } catch (error) {
      if (error instanceof LoadError) return undefined;
      throw error;
    }
  }
}
