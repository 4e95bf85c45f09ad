// Runs in a team's realm, and notes where an instrumented team has been during its latest call.
import { declaredParams } from '../../../game/params.ts';
import type { Players, Team } from '../../../game/team.ts';

interface Origin {
  readonly value: unknown;
  /** The `return` or the assignment that first had the value, or the function that ended without one. */
  readonly at: number;
  readonly fellOffEnd?: boolean;
  /** Whether it has waited in a variable. */
  readonly wasKept?: boolean;
}

/** Places are offsets in the team's bundle. */
export interface Trace {
  /** The function that was called. */
  called?: number;
  /** The latest value that was returned, and the `return` that gave it last. */
  answer?: Omit<Origin, 'value'> & { readonly returnedAt: number };
  threw?: number;
  /** The loop that has been going round for longest. */
  loop?: number;
  /** What was asked of the view that it does not have. */
  missing: { readonly path: string; readonly name: string; readonly known: string[] }[];
}

const MOST_MISSING = 20;

/** instrument.ts writes the calls to the methods from `call` on. */
export class Tracer {
  #trace: Trace = { missing: [] };
  #passes = 0;
  #passed: Origin | undefined;
  #thrown: unknown;
  #steps = 0;
  #longestLoop = 0;
  /** By a variable's name. They outlast a call, as the variables do. */
  readonly #kept = new Map<string, Origin>();
  readonly #loopStarts = new Map<number, number>();

  get trace(): Trace {
    return this.#trace;
  }

  reset(): void {
    this.#trace = { missing: [] };
    this.#longestLoop = 0;
  }

  /** The same team, but what it reads of its view is noted. */
  watch(team: Team): Team {
    const watched = (players: Players): Players => ({
      act: (view) => players.act(this.#watchReads(view, 'view')),
      pointStart: () => players.pointStart?.(),
      pointWon: () => players.pointWon?.(),
      pointLost: () => players.pointLost?.(),
      gameOver: () => players.gameOver?.(),
    });
    return {
      name: '',
      params: declaredParams(team),
      create: (setup) => {
        this.reset();
        const players = team.create(setup);
        return typeof players?.act === 'function' ? watched(players) : players;
      },
    };
  }

  #watchReads<Target extends object>(target: Target, path: string): Target {
    return new Proxy(target, {
      get: (_, name) => {
        const { missing } = this.#trace;
        if (typeof name === 'string' && !(name in target) && missing.length < MOST_MISSING)
          missing.push({ path, name, known: Object.keys(target) });
        const value = Reflect.get(target, name) as object;
        return name === 'around' || name === 'terrain' ? this.#watchReads(value, `${path}.${name}`) : value;
      },
    });
  }

  call(at: number): void {
    this.#trace.called ??= at;
  }

  /** Taken before the value of a `return` or an assignment is worked out. */
  mark(): number {
    return this.#passes;
  }

  value<Value>(mark: number, value: Value, at: number, fellOffEnd = false): Value {
    const origin = this.#originOf(mark, value) ?? { value, at, fellOffEnd };
    this.#pass(origin);
    this.#trace.answer = {
      at: origin.at,
      fellOffEnd: origin.fellOffEnd,
      wasKept: origin.wasKept,
      returnedAt: at,
    };
    return value;
  }

  end(at: number): void {
    this.value(this.#passes, undefined, at, true);
  }

  /** A value is put in a variable that some function returns. */
  keep<Value>(mark: number, value: Value, at: number, name: string): Value {
    this.#kept.set(name, { ...(this.#originOf(mark, value) ?? { value, at }), wasKept: true });
    return value;
  }

  /** Such a variable is read, for a `return` or for another of them. */
  take<Value>(value: Value, name: string): Value {
    const origin = this.#kept.get(name);
    if (origin && Object.is(origin.value, value)) this.#pass(origin);
    return value;
  }

  #pass(origin: Origin): void {
    this.#passes++;
    this.#passed = origin;
  }

  /** Nothing, unless the value has come from a function or a variable since the mark. */
  #originOf(mark: number, value: unknown): Origin | undefined {
    return this.#passes > mark && Object.is(value, this.#passed?.value) ? this.#passed : undefined;
  }

  thrown<Value>(value: Value, at: number): Value {
    if (this.#trace.threw === undefined || value !== this.#thrown) this.#trace.threw = at;
    this.#thrown = value;
    return value;
  }

  enter(at: number): void {
    this.#loopStarts.set(at, this.#steps);
  }

  /** A loop's length counts the steps of those inside it, so an endless one outgrows them. */
  step(at: number): void {
    const length = ++this.#steps - (this.#loopStarts.get(at) ?? 0);
    if (length <= this.#longestLoop) return;
    this.#longestLoop = length;
    this.#trace.loop = at;
  }
}
