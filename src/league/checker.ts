// Checks the uploads that await it, also those from before a restart. Teams take turns, so that none holds up the class.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MachineError } from '../common/errors.ts';
import { isDiskError } from '../files/output.ts';
import { printableLines } from '../game/text.ts';
import { checkUpload, type UploadVerdict } from './check-upload.ts';
import { RenewedPool } from './renewed-pool.ts';
import { isDatabaseError } from './store/database.ts';
import type { LeagueStore } from './store/store.ts';
import type { StoredUpload } from './store/uploads.ts';

const RETRY_MS = 5000;
const LONGEST_REST_MS = 2000;

export const isMachineTrouble = (error: unknown): boolean =>
  error instanceof MachineError || isDiskError(error) || isDatabaseError(error);

export class Checker {
  readonly #store: LeagueStore;
  readonly #jobs: number;
  readonly #warn: (text: string) => void;
  /** By team. */
  readonly #checking = new Map<number, Promise<void>>();
  readonly #lastTurn = new Map<number, number>();
  readonly #awaitingRetry = new Set<number>();
  readonly #pool: RenewedPool;
  #isStopped = false;

  constructor(store: LeagueStore, jobs: number, warn: (text: string) => void) {
    this.#store = store;
    this.#jobs = jobs;
    this.#pool = new RenewedPool(jobs);
    this.#warn = warn;
  }

  /** Starts as many checks as there is room for. */
  wake(): void {
    if (this.#isStopped) return;
    const turnOf = ({ team }: StoredUpload) => this.#lastTurn.get(team) ?? 0;
    for (const upload of this.#store.uploads.unchecked().sort((a, b) => turnOf(a) - turnOf(b))) {
      const { team, id } = upload;
      if (this.#checking.size >= this.#jobs) break;
      if (this.#checking.has(team) || this.#awaitingRetry.has(id)) continue;
      this.#lastTurn.set(team, performance.now());
      const before = performance.eventLoopUtilization();
      const checked = this.#check(upload).then(async () => {
        // A busy thread is slow to accept connections, and would give the next uploads a late time of arrival.
        const { active } = performance.eventLoopUtilization(before);
        if (!this.#isStopped) await sleep(Math.min(active, LONGEST_REST_MS));
        this.#checking.delete(team);
        this.wake();
      });
      this.#checking.set(team, checked);
    }
  }

  /** What is cut short is checked at the next start. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all([this.#pool.close(), ...this.#checking.values()]);
  }

  async #verdictOn({ id, team, file }: StoredUpload): Promise<UploadVerdict> {
    const { folder, settings } = this.#store;
    const { alias } = this.#store.team(team);
    const upload = { path: join(folder, file), alias, terms: settings.terms };
    try {
      return await this.#pool.use((pool) => checkUpload(upload, pool));
    } catch (error) {
      if (this.#isStopped || isMachineTrouble(error)) throw error;
      this.#warn(`the check of upload ${id}, ${file}, failed: ${(error as Error).stack}`);
      return { refusal: `the league could not check it. Tell your instructor that this is upload ${id}.` };
    }
  }

  async #check(upload: StoredUpload): Promise<void> {
    try {
      const verdict = await this.#verdictOn(upload);
      if (!this.#isStopped) this.#store.change(() => this.#record(upload, verdict));
    } catch (error) {
      if (this.#isStopped) return;
      this.#warn(
        `upload ${upload.id} is kept, and its check will be tried again: ${(error as Error).message}`,
      );
      this.#awaitingRetry.add(upload.id);
      setTimeout(() => this.#awaitingRetry.delete(upload.id) && this.wake(), RETRY_MS).unref();
    }
  }

  #record({ id, team, at }: StoredUpload, verdict: UploadVerdict): void {
    const { uploads } = this.#store;
    if (verdict.refusal !== undefined) {
      uploads.settle(id, printableLines(verdict.refusal), null);
      return;
    }
    const { name, hash, warnings } = verdict;
    const version = uploads.versionFor({ team, hash, name, at, upload: id });
    if (this.#store.team(team).caught.includes(version.id)) {
      uploads.settle(id, `This is the code of version ${version.number}, which broke rule 99.`, null);
      return;
    }
    uploads.choose(version, at);
    const outcome =
      version.upload === id
        ? `${name} is accepted as version ${version.number}.`
        : `This is the code of version ${version.number}, which keeps its games and its rating.`;
    uploads.settle(id, printableLines([outcome, ...warnings].join('\n')), version.id);
  }
}
