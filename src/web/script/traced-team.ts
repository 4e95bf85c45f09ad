import type { Driver } from '../../game/driver.ts';
import { type Failure, TeamFault } from '../../game/fault.ts';
import type { Briefing, Hook } from '../../game/match.ts';
import type { Notebook } from '../../game/notebook.ts';
import type { Senses } from '../../game/view.ts';
import { DEFAULT_LIMITS, tooSlow } from '../../judge/limits.ts';
import { type Trace, Tracer } from '../../runtime/script/trace/tracer.ts';
import { type EditorTeam, type Entrant, lastResortMs, limitMs, now } from '../sandbox/games.ts';
import { ScriptEntrant, type TeamModule } from './entrant.ts';

/** A worker cannot be interrupted, so this throws from every loop and call once the time is up. */
class TimedTracer extends Tracer {
  #deadline: number | undefined;
  expired = false;

  start(limitMs: number | undefined): void {
    this.reset();
    this.#deadline = limitMs && now() + limitMs;
    this.expired = false;
  }

  override call(at: number): void {
    this.#checkTime();
    super.call(at);
  }

  override step(at: number): void {
    this.#checkTime();
    super.step(at);
  }

  #checkTime(): void {
    if (this.#deadline === undefined || now() < this.#deadline) return;
    this.expired = true;
    throw new Error('the time is up');
  }
}

class TracedEntrant implements Entrant, Driver {
  readonly driver = this;
  readonly #tracer = new TimedTracer();
  readonly #entrant: ScriptEntrant;
  readonly #team: TracedEditorTeam;

  constructor(module: TeamModule, team: TracedEditorTeam) {
    this.#entrant = new ScriptEntrant(module, this.#tracer);
    this.#team = team;
  }

  get name(): string {
    return this.#entrant.name;
  }

  /** Top-level code that was stopped has timed out, which is a forfeit. */
  get unloadable(): Failure | undefined {
    return this.#tracer.expired ? undefined : this.#entrant.unloadable;
  }

  create(briefing: Briefing, senses: Senses, notebook: Notebook | undefined): void {
    this.#call('create', (driver) => driver.create(briefing, senses, notebook));
  }

  hook(name: Hook): void {
    this.#call(name, (driver) => driver.hook(name));
  }

  act(): number {
    return this.#call('act', (driver) => driver.act());
  }

  #call<Answer>(name: string, call: (driver: Driver) => Answer): Answer {
    const tracer = this.#tracer;
    tracer.start(this.#team.mayHang ? limitMs(name) : undefined);
    let fault: unknown;
    try {
      const answer = call(this.#entrant.driver);
      // The team may have caught what the tracer threw.
      if (!tracer.expired) return answer;
    } catch (thrown) {
      fault = thrown;
    }
    this.#team.trace ??= tracer.trace;
    throw tracer.expired ? new TeamFault(tooSlow(name, DEFAULT_LIMITS)) : fault;
  }
}

/** The instrumented copy of the editor's team, for one game in which the line of a fault is to be found. */
export class TracedEditorTeam implements EditorTeam {
  readonly isInstrumented = true;
  /** Of the first call that failed. */
  trace: Trace | undefined;
  /** Until this is set, the calls are known to end, and the slower copy is given all the time it needs. */
  mayHang = false;
  readonly #module: TeamModule;

  constructor(module: TeamModule) {
    this.#module = module;
  }

  enter(): Entrant {
    return new TracedEntrant(this.#module, this);
  }

  hangsAfterMs(call: string): number | undefined {
    return this.mayHang ? lastResortMs(call) : undefined;
  }

  expectHang(): void {
    this.mayHang = true;
  }
}
