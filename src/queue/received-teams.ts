// A worker's copy of one run's teams. It fetches each once, and keeps it in memory until the run ends.
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { CodeById } from '../judge/job.ts';
import type { TeamCode } from '../pack/team-code.ts';
import type { Directory } from './directory.ts';
import { readTeam } from './team.ts';
import { HEARTBEAT_MS } from './timing.ts';

const MOST_TEAMS_KEPT = 10_000;

/** Gives the teams with these digests, or rejects with a `Malformed`. */
export type ReceivedTeams = (digests: Iterable<string>, signal: AbortSignal) => Promise<CodeById>;

export function receivedTeams(run: string, directory: Directory): ReceivedTeams {
  // Cores that want a team at the same time share one request.
  const teams = new LRUCache<string, TeamCode>({
    max: MOST_TEAMS_KEPT,
    async fetchMethod(digest) {
      const text = await directory.team(run, digest);
      return text === null ? undefined : readTeam(text, digest);
    },
  });
  /** A server that has restarted lacks a team until the run has sent it again. */
  async function waitFor(digest: string, signal: AbortSignal): Promise<[string, TeamCode]> {
    for (; ; await sleep(HEARTBEAT_MS, undefined, { signal })) {
      const code = await teams.fetch(digest);
      if (code) return [digest, code];
    }
  }
  return async (digests, signal) =>
    new Map(await Promise.all(Array.from(digests, (digest) => waitFor(digest, signal))));
}
