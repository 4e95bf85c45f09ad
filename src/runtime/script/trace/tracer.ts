// Runs in a team's realm, and notes where an instrumented team has been during its latest call.
import { declaredParams } from '../../../game/params.ts';
import type { Players, Team } from '../../../game/team.ts';

/** Places are offsets in the team's bundle. */
export interface Trace {
  /** The function that was called. */
  called?: number;
  /** The `return` that first gave the latest value, or the function that ended without one. */
  returned?: number;
  fellOffEnd?: boolean;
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
  #returns = 0;
  #returned: unknown;
  #thrown: unknown;
  #steps = 0;
  #longestLoop = 0;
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

  /** Taken before the value of a `return` is worked out. */
  mark(): number {
    return this.#returns;
  }

  value<Value>(mark: number, value: Value, at: number, fellOffEnd = false): Value {
    const isPassedOn = this.#returns++ > mark && Object.is(value, this.#returned);
    if (isPassedOn) return value;
    this.#returned = value;
    this.#trace.returned = at;
    this.#trace.fellOffEnd = fellOffEnd;
    return value;
  }

  end(at: number): void {
    this.value(this.#returns, undefined, at, true);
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
