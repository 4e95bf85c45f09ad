import { TeamFault } from '../../game/fault.ts';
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

/** The instrumented copy of the editor's team, for one game in which the line of a fault is to be found. */
export class TracedEditorTeam implements EditorTeam {
  readonly isInstrumented = true;
  /** Of the first call that failed. */
  trace: Trace | undefined;
  /** Until this is set, the calls are known to end, and the slower copy is given all the time it needs. */
  #mayHang = false;
  readonly #module: TeamModule;

  constructor(module: TeamModule) {
    this.#module = module;
  }

  enter(): Entrant {
    const tracer = new TimedTracer();
    const entrant = new ScriptEntrant(this.#module, tracer);
    const { driver } = entrant;
    return {
      driver: {
        create: (...given) => this.#call(tracer, 'create', () => driver.create(...given)),
        hook: (name) => this.#call(tracer, name, () => driver.hook(name)),
        act: () => this.#call(tracer, 'act', () => driver.act()),
      },
      get name() {
        return entrant.name;
      },
      /** Top-level code that was stopped has timed out, which is a forfeit. */
      get unloadable() {
        return tracer.expired ? undefined : entrant.unloadable;
      },
    };
  }

  hangsAfterMs(call: string): number | undefined {
    return this.#mayHang ? lastResortMs(call) : undefined;
  }

  expectHang(): void {
    this.#mayHang = true;
  }

  #call<Answer>(tracer: TimedTracer, name: string, call: () => Answer): Answer {
    tracer.start(this.#mayHang ? limitMs(name) : undefined);
    let fault: unknown;
    try {
      const answer = call();
      // The team may have caught what the tracer threw.
      if (!tracer.expired) return answer;
    } catch (thrown) {
      fault = thrown;
    }
    this.trace ??= tracer.trace;
    throw tracer.expired ? new TeamFault(tooSlow(name, DEFAULT_LIMITS)) : fault;
  }
}
