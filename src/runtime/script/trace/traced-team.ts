import type { Failure } from '../../../game/fault.ts';
import type { ScriptCode } from '../../../pack/team-code.ts';
import { IsolatedDriver } from '../isolated-driver.ts';
import { realmMaker } from '../realm.ts';
import { FaultLocator } from './locator.ts';

/** The instrumented copy of a team, in a realm of its own. */
export class TracedTeam {
  readonly driver: IsolatedDriver;
  readonly #locator: FaultLocator;

  constructor(code: ScriptCode) {
    this.#locator = new FaultLocator(code);
    this.driver = new IsolatedDriver(code, realmMaker(this.#locator.instrumentedSource, true));
  }

  /** A failure that the driver's latest call has just repeated, with its place and a hint. */
  explain(failure: Failure): Failure {
    return this.#locator.explain(failure, this.driver.trace());
  }
}
