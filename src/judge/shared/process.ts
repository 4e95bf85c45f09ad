import type { Keep, Recording } from '../../game/match.ts';
import type { Note } from '../../game/notebook.ts';
import type { GameResult } from '../../game/result.ts';
import { ConfinedProcess } from '../../process/confined.ts';
import { type Job, type Roster, teamIn } from '../job.ts';
import type { Limits, TeamLimits } from '../limits.ts';
import type { TableReport, TableRequest } from '../sandbox/messages.ts';
import { sandboxProcess } from '../separate/programs.ts';

const LONGEST_REPORT = 200_000_000;
const WATCH_EVERY_MS = 50;
/** The process stops its own slow calls. If it stays silent this much longer, it is stuck where it cannot. */
const PATIENCE_MS = 5000;

/** The games at the start of a list that were played with no limit in doubt. */
export interface Played {
  readonly recordings: Recording[];
  /** If jobs are left: whether the trouble is known to be in the first of them. */
  readonly pinpointed: boolean;
}

/** The judge's end of the sandbox process in which both teams play. */
export class TableProcess {
  readonly #process: ConfinedProcess;
  readonly #roster: Roster;
  readonly #limits: Limits;
  readonly #mostResidentMb: number;
  readonly #sent = new Set<string>();
  #onReport: (report: TableReport | undefined) => void = () => {};
  #usable = true;

  constructor(roster: Roster, limits: Limits) {
    const program = sandboxProcess('table', limits);
    const listener = {
      line: (text: string) => this.#hear(text),
      errorLine: () => {},
      end: () => {
        this.#usable = false;
        this.#onReport(undefined);
      },
    };
    this.#process = new ConfinedProcess(program, listener, LONGEST_REPORT);
    this.#roster = roster;
    this.#limits = limits;
    this.#mostResidentMb = limits.memoryMb + program.slackMb;
  }

  get usable(): boolean {
    return this.#usable;
  }

  play(jobs: readonly Job[], keep: Keep, limitsFor: (hash: string) => TeamLimits): Promise<Played> {
    const hashes = [...new Set(jobs.flatMap(({ west, east }) => [west, east]))];
    // One team must not learn where another is kept.
    const teams = hashes
      .filter((hash) => !this.#sent.has(hash))
      .map((hash) => ({ ...teamIn(this.#roster, hash), root: undefined, files: [] }));
    for (const hash of hashes) this.#sent.add(hash);
    const limits = Object.fromEntries(hashes.map((hash) => [hash, limitsFor(hash)]));
    const request: TableRequest = { teams, jobs, limits, keep };
    this.#process.send(JSON.stringify(request));
    return this.#collect(jobs.length);
  }

  close(): Promise<void> {
    this.#usable = false;
    this.#process.kill();
    return this.#process.ended;
  }

  #hear(line: string): void {
    try {
      this.#onReport(JSON.parse(line));
    } catch {
      // A process that is killed may leave half a line. Its end is what gets reported.
      this.close();
    }
  }

  #collect(count: number): Promise<Played> {
    const results: GameResult[] = [];
    const actions: Uint8Array[] = [];
    const notes: (readonly Note[])[] = [];
    let silentMs = 0;
    const watch = setInterval(() => {
      silentMs += WATCH_EVERY_MS;
      const stuck = silentMs > this.#limits.turnMs + PATIENCE_MS;
      if (stuck || this.#process.tree.usage().residentMb > this.#mostResidentMb) this.close();
    }, WATCH_EVERY_MS);

    return new Promise((resolve) => {
      this.#onReport = (report) => {
        silentMs = 0;
        if (report) {
          results.push(...report.results);
          actions.push(Uint8Array.from(report.actions));
          notes.push(report.notes);
          if (!report.trouble && results.length < count) return;
          if (report.trouble === 'memory') this.close();
        }
        clearInterval(watch);
        this.#onReport = () => {};
        const kept = { actions: new Uint8Array(Buffer.concat(actions)), notes: notes.flat() };
        const recordings = results.map((result) => ({ result, ...kept }));
        resolve({ recordings, pinpointed: report !== undefined || count - results.length === 1 });
      };
    });
  }
}
