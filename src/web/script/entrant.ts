import { DirectDriver, type Driver } from '../../game/driver.ts';
import { TeamFault } from '../../game/fault.ts';
import { infoOf } from '../../game/params.ts';
import type { Params, Team } from '../../game/team.ts';
import { tidyName } from '../../game/text.ts';
import { BUNDLE_NAME } from '../../pack/script/wrapper.ts';
import {
  type BundleFailure,
  bundleFailureOf,
  evaluate,
  type Factory,
  nameOf,
  seededMath,
} from '../../runtime/script/factory.ts';
import type { Tracer } from '../../runtime/script/trace/tracer.ts';
import type { Entrant } from '../sandbox/games.ts';

/** The worker's script begins with the editor's team in this form. */
export interface TeamModule {
  /** How many lines each of the two copies has. */
  readonly lines: number;
  readonly factory: Factory;
  instrumented(tracer: Tracer): Factory;
}

/** The team's own frames, as Node would write them. Each browser has another form of stack. */
function framesOf(thrown: unknown, lines: number): string[] {
  const frames = thrown instanceof Error ? String(thrown.stack).matchAll(/blob:\S*:(\d+):(\d+)/g) : [];
  return Array.from(frames)
    .filter(([, line]) => Number(line) <= 2 * lines)
    .map(([, line, column]) => `    at ${BUNDLE_NAME}:${((Number(line) - 1) % lines) + 1}:${column}`);
}

/** The editor's team in TypeScript, in one game. The page turns the stacks in its faults into places. */
export class ScriptEntrant implements Entrant {
  readonly driver: Driver;
  name = 'team';
  params: Params | undefined;
  unloadable: BundleFailure | undefined;

  /** With a tracer, it is the instrumented copy that plays. */
  constructor({ lines, factory, instrumented }: TeamModule, tracer?: Tracer) {
    const describe = (thrown: unknown) => ({
      ...bundleFailureOf(thrown),
      stack: framesOf(thrown, lines).join('\n'),
    });
    const load = (seed: number, log: (...values: unknown[]) => void): Team => {
      try {
        const team = evaluate(tracer ? instrumented(tracer) : factory, log, seededMath(seed));
        this.name = tidyName(nameOf(team), this.name);
        this.params = infoOf(team).params;
        return tracer ? tracer.watch(team) : team;
      } catch (thrown) {
        this.unloadable = describe(thrown);
        throw thrown;
      }
    };
    this.driver = new DirectDriver(
      ({ seed }, log) => load(seed, log),
      (thrown) => new TeamFault(describe(thrown)),
    );
  }
}
