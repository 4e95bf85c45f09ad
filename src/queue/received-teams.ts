// A worker's copy of one run's teams. It fetches each once, and keeps it in memory until the run ends.
import { setTimeout as sleep } from 'node:timers/promises';
import type { CodeById } from '../judge/job.ts';
import type { TeamCode } from '../pack/team-code.ts';
import type { Directory } from './directory.ts';
import { readTeam } from './team.ts';
import { HEARTBEAT_MS } from './timing.ts';

export class ReceivedTeams {
  readonly #run: string;
  readonly #directory: Directory;
  /** By digest. Cores that want a team at the same time share one request. */
  readonly #requests = new Map<string, Promise<TeamCode | undefined>>();

  constructor(run: string, directory: Directory) {
    this.#run = run;
    this.#directory = directory;
  }

  /** Rejects with a `Malformed`. */
  async fetch(digests: Iterable<string>, signal: AbortSignal): Promise<CodeById> {
    const teams = [...digests].map(async (digest) => [digest, await this.#waitFor(digest, signal)] as const);
    return new Map(await Promise.all(teams));
  }

  /** A server that has restarted lacks a team until the run has sent it again. */
  async #waitFor(digest: string, signal: AbortSignal): Promise<TeamCode> {
    for (;;) {
      const request = this.#requests.get(digest) ?? this.#request(digest);
      this.#requests.set(digest, request);
      let code: TeamCode | undefined;
      try {
        code = await request;
      } finally {
        if (!code) this.#requests.delete(digest);
      }
      if (code) return code;
      await sleep(HEARTBEAT_MS, undefined, { signal });
    }
  }

  async #request(digest: string): Promise<TeamCode | undefined> {
    const text = await this.#directory.team(this.#run, digest);
    return text === null ? undefined : readTeam(text, digest);
  }
}
