// The half of a sandbox driver that lives in the team's realm. It is bundled, with the kit, into one script.
// Only primitives pass between the halves: any object of the host's would lead to the host's `Function`.
import { seededMathRandom } from '../../game/chance.ts';
import { DirectDriver } from '../../game/driver.ts';
import { TeamFault } from '../../game/fault.ts';
import { FIELDS } from '../../game/field.ts';
import type { Hook } from '../../game/match.ts';
import { NO_NOTES, Notebook } from '../../game/notebook.ts';
import { infoOf } from '../../game/params.ts';
import type { Rules } from '../../game/team.ts';
import { LazyView } from '../../game/view.ts';
import { PackedSenses } from '../packed-senses.ts';
import { Alarm } from './alarm.ts';
import { type BundleFailure, bundleFailureOf, evaluate, type Factory, kit } from './factory.ts';
import { harden, leftUnfrozen } from './harden.ts';
import { Tracer } from './trace/tracer.ts';

/** A call that fails returns undefined, and `fault` then says why. */
export interface Guest {
  /** As JSON. */
  teamInfo(): string | undefined;
  create(
    rules: Rules,
    kickerFollows: boolean,
    points: number,
    seed: number,
    recording: boolean,
    valuesAsJson: string | undefined,
  ): true | undefined;
  hook(name: Hook): true | undefined;
  act(place: number, around: number, tick: number, nearPair: number, farPair: number): number | undefined;
  /** The `BundleFailure`, as JSON. */
  fault(): string;
  /** What the team has logged and drawn since the last call, as JSON. */
  page(): string | undefined;
  /** Where an instrumented team has been in its latest call, as JSON. */
  trace(): string | undefined;
}

const math = Math;
let mathRandom = seededMathRandom(0);
math.random = () => mathRandom();

export const watched = leftUnfrozen();
const alarm = new Alarm(watched);
harden([Proxy, kit, FIELDS, NO_NOTES, new LazyView(new PackedSenses(), FIELDS.tcl), Notebook]);
alarm.hasRung = false;
export const alarmHasRung = () => alarm.hasRung;

export function admit(factory: Factory, tracer?: Tracer): Guest {
  const senses = new PackedSenses();
  let notebook: Notebook | undefined;
  let lastFailure: BundleFailure | undefined;
  /** Other games in this realm may have been called since. */
  let ownRandom = mathRandom;

  function load(seed: number, log: Notebook['log']) {
    ownRandom = seededMathRandom(seed);
    mathRandom = ownRandom;
    return evaluate(factory, log, math);
  }
  const driver = new DirectDriver(
    ({ seed }, log) => (tracer ? tracer.watch(load(seed, log)) : load(seed, log)),
    (thrown) => new TeamFault(bundleFailureOf(thrown)),
  );

  function failed(error: unknown): undefined {
    lastFailure = bundleFailureOf(error);
    return undefined;
  }

  function attempt<Answer>(call: () => Answer): Answer | undefined {
    tracer?.reset();
    mathRandom = ownRandom;
    try {
      return call();
    } catch (error) {
      return failed(error);
    }
  }

  return {
    teamInfo: () => attempt(() => JSON.stringify(infoOf(load(0, NO_NOTES.log)))),
    create: (rules, kickerFollows, points, seed, recording, valuesAsJson) =>
      attempt(() => {
        notebook = recording ? new Notebook() : undefined;
        const values = valuesAsJson && JSON.parse(valuesAsJson);
        driver.create({ rules, kickerFollows, points, seed, values }, senses, notebook);
        return true;
      }),
    hook: (name) =>
      attempt(() => {
        driver.hook(name);
        return true;
      }),
    act(place, around, tick, nearPair, farPair) {
      tracer?.reset();
      // The test is cheaper than the assignment, which the garbage collector must be told of.
      if (mathRandom !== ownRandom) mathRandom = ownRandom;
      senses.set(place, around, tick, nearPair, farPair);
      try {
        return driver.act();
      } catch (error) {
        return failed(error);
      }
    },
    fault: () => JSON.stringify(lastFailure),
    page: () => JSON.stringify(notebook?.turnPage()),
    trace: () => JSON.stringify(tracer?.trace),
  };
}

export function admitInstrumented(withTracer: (tracer: Tracer) => Factory): Guest {
  const tracer = new Tracer();
  return admit(withTracer(tracer), tracer);
}
