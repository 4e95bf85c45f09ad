// Plays many games at once with each team in a process of its own. Waking a process costs far more than a
// turn, so one request carries a call from each of a team's games. The games share that process's clock and
// memory, so no limit that is passed here convicts anybody.
import { isDeepStrictEqual } from 'node:util';
import { IS_WINDOWS } from '../../common/system.ts';
import type { Driver } from '../../game/driver.ts';
import { TeamFault } from '../../game/fault.ts';
import { keepsNotes, type Recording } from '../../game/match.ts';
import { faultsOf, type GameResult } from '../../game/result.ts';
import { SIDES, type Side } from '../../game/team.ts';
import type { TeamCode } from '../../pack/team-code.ts';
import { whyTclAlone } from '../../runtime/program/tcl.ts';
import { type CodeById, codeOf, type Job } from '../job.ts';
import type { Hosts } from '../separate/game.ts';
import { MOST_KEPT, processKey } from '../team-process/processes.ts';
import { BatchedGame } from './game.ts';
import { BatchedTeam, CannotBatch, MOST_FORKS } from './team.ts';

export const MOST_GAMES_IN_BATCH = 640;
/** No game begins after this long, so that results keep coming from slow teams. */
const ADMIT_FOR_MS = 5000;
const ROUNDS_PER_ADMISSION = 4;
const ROUNDS_PER_CHECK = 16;
/**
 * Sides alternate, so a team that is called after its opponents finds nearly all its games waiting, and one that
 * is called with them only half. A second team works while the first is being woken.
 */
const TEAMS_AT_ONCE = 2;

export function whyNeverBatched(code: TeamCode): string | undefined {
  if (code.kind !== 'program') return undefined;
  if (code.language === 'any') return 'the line protocol gives each game a process';
  if (code.language === 'tcl') return whyTclAlone(code);
  return IS_WINDOWS ? 'Python cannot fork on Windows' : undefined;
}

/** Whether a team whose games cannot share a process can still have a batch, with a fork for each game. */
export const canFork = (code: TeamCode): boolean => code.kind === 'program' && code.language === 'python';

/** What a program's fault has in common with its repeats: all but its side, its tick and the numbers in its words. */
function kindsOfFault(result: GameResult, job: Job, teams: CodeById): string[] {
  return faultsOf(result)
    .filter(({ side }) => codeOf(teams, job[side].id).kind === 'program')
    .map(({ side, tick, message, words, ...rest }) =>
      JSON.stringify([job[side].id, words?.replace(/-?\d+/g, '0'), rest]),
    );
}

export class Batches {
  /** By id, the teams that were found to use something that their games would share, and what. */
  readonly whyAlone = new Map<string, string>();
  readonly #hosts: Hosts;
  /** By id, the most games at once for a team whose process has been in trouble. */
  readonly #mostGames = new Map<string, number>();
  /** The kinds of fault that have been just the same in a batch as alone. */
  readonly #confirmed = new Set<string>();

  constructor(hosts: Hosts) {
    this.#hosts = hosts;
  }

  accepts(job: Job, teams: CodeById): boolean {
    const canShare = (side: Side) => {
      const { id } = job[side];
      const code = codeOf(teams, id);
      if (this.#hosts.inProcess.callersDriver(id) || whyNeverBatched(code)) return false;
      return !this.whyAlone.has(id) || canFork(code);
    };
    return !keepsNotes(job.keep) && SIDES.every(canShare);
  }

  /**
   * Plays the first of the jobs, or all. Those in doubt have no result. The jobs must differ only in their
   * teams, seeds and positions.
   */
  async play(jobs: readonly Job[], teams: CodeById): Promise<(Recording | undefined)[]> {
    const batch = new Map<string, BatchedTeam>();
    try {
      const games = await this.#playAll(await this.#startTeams(jobs, teams, batch), teams, batch);
      await this.#forAll([...batch.values()], (team) => team.end());
      for (const { id } of batch.values()) this.#mostGames.set(id, 2 * this.#mostGamesOf(id));
      return games.map(({ outcome }) => (outcome === 'in doubt' ? undefined : outcome));
    } catch (error) {
      await Promise.all([...batch.values()].map((team) => team.process.close()));
      this.#hosts.closing.throwIfAborted();
      if (error instanceof TeamFault || error instanceof CannotBatch) return [undefined];
      throw error;
    } finally {
      await this.#hosts.processes.release([...batch.values()].map((team) => team.process));
    }
  }

  /**
   * The recording that counts for a game of a batch. What a team raises depends on its game alone, but a shared
   * process may word it otherwise, so each kind of fault is played alone until the two have agreed.
   */
  async settle(
    job: Job,
    teams: CodeById,
    batched: Recording | undefined,
    playAlone: () => Promise<Recording>,
  ): Promise<Recording> {
    if (!batched) return playAlone();
    const kinds = kindsOfFault(batched.result, job, teams);
    if (kinds.every((kind) => this.#confirmed.has(kind))) return batched;
    const alone = await playAlone();
    if (isDeepStrictEqual(alone.result, batched.result)) for (const kind of kinds) this.#confirmed.add(kind);
    return alone;
  }

  #mostGamesOf(id: string): number {
    return Math.min(this.#mostGames.get(id) ?? Infinity, MOST_GAMES_IN_BATCH);
  }

  /** Returns as many of the jobs as there is room for. */
  async #startTeams(
    jobs: readonly Job[],
    teams: CodeById,
    batch: Map<string, BatchedTeam>,
  ): Promise<readonly Job[]> {
    const { inProcess, processes } = this.#hosts;
    const counts = new Map<string, number>();
    let mb = 0;
    for (const [index, job] of jobs.entries()) {
      for (const side of SIDES.filter(
        (each) => !inProcess.accepts(job[each].id, codeOf(teams, job[each].id)),
      )) {
        const { id, limits } = job[side];
        const key = processKey(job, side);
        const isFull = batch.has(key)
          ? (counts.get(key) ?? 0) >= this.#mostGamesOf(id)
          : batch.size >= MOST_KEPT.processes || mb > MOST_KEPT.mb;
        if (isFull && index > 0) return jobs.slice(0, index);
        counts.set(key, (counts.get(key) ?? 0) + 1);
        if (batch.has(key)) continue;
        const team = new BatchedTeam(id, await processes.take(job, side, teams), limits, jobs.length);
        batch.set(key, team);
        mb += team.process.baseMb;
      }
    }
    return jobs;
  }

  async #playAll(
    jobs: readonly Job[],
    teams: CodeById,
    batch: ReadonlyMap<string, BatchedTeam>,
  ): Promise<BatchedGame[]> {
    const members = [...batch.values()];
    await this.#forAll(members, (team) => team.begin(this.whyAlone.has(team.id) ? MOST_FORKS : 0));
    const games: BatchedGame[] = [];
    const admitUntil = performance.now() + ADMIT_FOR_MS;
    const mayAdmit = () =>
      games.length < jobs.length && (games.length === 0 || performance.now() < admitUntil);
    for (let round = 0; ; round++) {
      const isIdle = !members.some((team) => team.hasCalls);
      if (isIdle && !mayAdmit()) return games;
      if (round % ROUNDS_PER_CHECK === 0) for (const game of games) if (!game.outcome) game.checkAverage();
      if ((isIdle || round % ROUNDS_PER_ADMISSION === 0) && mayAdmit())
        this.#admit(jobs, games, teams, batch);
      for (let first = 0; first < members.length; first += TEAMS_AT_ONCE) {
        const called = members.slice(first, first + TEAMS_AT_ONCE).filter((team) => team.hasCalls);
        await this.#forAll(called, (team) => team.exchange());
        for (const team of called) team.deliver();
      }
    }
  }

  /** Begins games in order, while their teams have room. */
  #admit(
    jobs: readonly Job[],
    games: BatchedGame[],
    teams: CodeById,
    batch: ReadonlyMap<string, BatchedTeam>,
  ): void {
    const room = new Map<BatchedTeam, number>();
    for (const job of jobs.slice(games.length)) {
      const [west, east] = SIDES.map((side) => batch.get(processKey(job, side)));
      for (const team of [west, east].filter((each) => each !== undefined)) {
        const left = room.get(team) ?? team.room;
        if (left < 1) return;
        room.set(team, left - 1);
      }
      const own = (side: Side): Driver =>
        this.#hosts.inProcess.createDriver(
          job[side].id,
          codeOf(teams, job[side].id),
          job[side].limits.memoryMb,
        );
      games.push(new BatchedGame(job, { west: west ?? own('west'), east: east ?? own('east') }));
    }
  }

  /** Does something with each team at once, and notes which of them made it fail. */
  async #forAll(members: readonly BatchedTeam[], work: (team: BatchedTeam) => Promise<void>): Promise<void> {
    let hasFailed = false;
    const note = (team: BatchedTeam, error: unknown) => {
      if (error instanceof CannotBatch) this.whyAlone.set(team.id, error.message);
      // The rest fail only because they are then stopped.
      else if (!hasFailed) this.#mostGames.set(team.id, Math.max(Math.floor(team.games / 4), 1));
      hasFailed = true;
      throw error;
    };
    await Promise.all(members.map((team) => work(team).catch((error) => note(team, error))));
  }
}
