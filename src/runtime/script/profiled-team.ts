// A copy of a script team whose functions say when they begin and end. V8's profiler would do, but Node's
// permission model, under which teams run, forbids the inspector.
import vm from 'node:vm';
import { TraceMap } from '@jridgewell/trace-mapping';
import { type AnyNode, type Function as FunctionNode, parse } from 'acorn';
import { ancestor } from 'acorn-walk';
import MagicString from 'magic-string';
import { sourceAt } from '../../pack/script/places.ts';
import type { ScriptCode } from '../../pack/team-code.ts';
import { IsolatedDriver } from './isolated-driver.ts';
import { Realm } from './realm.ts';

const MARK = '__gridsoccerMark';
const END = -1;
/** Timing makes small functions many times slower, so it stops after this long. */
const LONGEST_MS = 3000;
const TRIAL_MARKS = 20_000;

interface Timed {
  readonly name: string;
  readonly file?: string;
  readonly line?: number;
  ms: number;
  /** How many stretches between two marks make up that time. */
  stretches: number;
}

function nameOf(node: FunctionNode, parent: AnyNode): string {
  const named = 'key' in parent ? parent.key : parent.type === 'VariableDeclarator' ? parent.id : node.id;
  if (named?.type === 'PrivateIdentifier') return `#${named.name}`;
  return named?.type === 'Identifier' ? named.name : '(anonymous)';
}

function withMarks({ factory, sourceMap }: ScriptCode): { source: string; functions: Timed[] } {
  const [text, map] = [new MagicString(factory), new TraceMap(sourceMap)];
  const functions: Timed[] = [];
  ancestor(parse(factory, { ecmaVersion: 'latest', locations: true }), {
    Function(node, _, ancestors) {
      const { line = 0, column = 0 } = node.body.loc?.start ?? {};
      const place = sourceAt(map, line, column + 1)?.place;
      // One that can be suspended would end out of order. Its time goes to its caller.
      if (!place || node.generator || node.async) return;
      const name = nameOf(node, ancestors[ancestors.length - 2]);
      const index = functions.push({ name, file: place.file, line: place.line, ms: 0, stretches: 0 }) - 1;
      const [before, after] = [`${MARK}(${index});try{`, `}finally{${MARK}(${END})}`];
      const { type, start, end } = node.body;
      if (type === 'BlockStatement') text.appendLeft(start + 1, before).prependRight(end - 1, after);
      // Brackets round an arrow's value are not part of its node, so braces cannot take its place.
      else text.prependRight(start, `(${MARK}(${index}),${MARK}(${END},(`).appendLeft(end, ')))');
    },
  });
  // The host's function, and whatever it throws, stay out of the team's reach.
  const guard = '(tell) => withMark((index, value) => { try { tell(index | 0); } catch {} return value; })';
  return { source: `((withMark) => ${guard})((${MARK}) => ${text})`, functions };
}

class Stopwatch {
  readonly #functions: readonly Timed[];
  readonly #stack: (Timed | undefined)[] = [];
  #last = 0;
  #leftMs = LONGEST_MS;

  constructor(functions: readonly Timed[]) {
    this.#functions = functions;
  }

  /** An arrow function that throws leaves no mark of its end. */
  beginCall(): void {
    this.#stack.length = 0;
  }

  mark(index: number): void {
    if (this.#leftMs < 0) return;
    const now = performance.now();
    const running = this.#stack[this.#stack.length - 1];
    if (running) {
      running.ms += now - this.#last;
      running.stretches++;
      this.#leftMs -= now - this.#last;
    }
    this.#last = now;
    if (index === END) this.#stack.pop();
    else this.#stack.push(this.#functions[index]);
  }
}

/** What the marks themselves add to each stretch. The least of several trials has had no interruption. */
function markMs(): number {
  const trials = Array.from({ length: 10 }, () => {
    const empty = { name: '', ms: 0, stretches: 0 };
    const stopwatch = new Stopwatch([empty]);
    for (let marks = 0; marks < TRIAL_MARKS; marks++) stopwatch.mark(marks % 2 === 0 ? 0 : END);
    return empty.ms / empty.stretches;
  });
  return Math.min(...trials);
}

export class ProfiledTeam {
  readonly driver: IsolatedDriver;
  readonly #functions: readonly Timed[];
  #stopwatch: Stopwatch | undefined;

  constructor(code: ScriptCode) {
    const { source, functions } = withMarks(code);
    const tell = (index: number) => this.#stopwatch?.mark(index);
    const script = new (class extends vm.Script {
      override runInContext(context: vm.Context) {
        return super.runInContext(context)(tell);
      }
    })(source);
    this.#functions = functions;
    this.driver = new IsolatedDriver(code, () => new Realm(script, false));
  }

  /** Before each turn or hook. Loading is not timed. */
  beginCall(): void {
    this.#stopwatch ??= new Stopwatch(this.#functions);
    this.#stopwatch.beginCall();
  }

  times(): Omit<Timed, 'stretches'>[] {
    const overheadMs = markMs();
    return this.#functions
      .filter(({ stretches }) => stretches > 0)
      .map(({ stretches, ms, ...place }) => ({ ...place, ms: ms - stretches * overheadMs }));
  }
}
