// A run's teams on the server. Each is sent once, before its first batch.
import type { TeamCode } from '../pack/team-code.ts';
import type { Directory } from './directory.ts';
import { teamDigest, writeTeam } from './team.ts';

export class SentTeams {
  readonly #run: string;
  readonly #directory: Directory;
  /** By the id that jobs use. */
  readonly #digests = new Map<string, string>();
  readonly #codeByDigest = new Map<string, TeamCode>();

  constructor(run: string, directory: Directory) {
    this.#run = run;
    this.#directory = directory;
  }

  /** A connection keeps its requests in order, so a team that is still on its way arrives before any later batch. */
  async send(teams: Iterable<[string, TeamCode]>): Promise<void> {
    const unsent = [...teams].filter(([id]) => !this.#digests.has(id));
    await Promise.all(
      unsent.map(([id, code]) => {
        const text = writeTeam(code);
        const digest = teamDigest(text);
        this.#digests.set(id, digest);
        this.#codeByDigest.set(digest, code);
        return this.#directory.putTeam(this.#run, digest, text);
      }),
    );
  }

  /** Of a team that has been sent. */
  digestFor(id: string): string {
    return this.#digests.get(id) as string;
  }

  /** Puts off their expiry, and sends them again if the server has lost any. */
  async maintain(signal: AbortSignal): Promise<void> {
    const sent = this.#codeByDigest.size;
    if ((await this.#directory.renew(this.#run)) >= sent) return;
    for (const [digest, code] of this.#codeByDigest) {
      signal.throwIfAborted();
      await this.#directory.putTeam(this.#run, digest, writeTeam(code));
    }
  }
}
