import { parseJson } from '../../formats/json.ts';
import { Code } from '../../game/directions.ts';
import type { NamedDriver } from '../../game/driver.ts';
import { TeamFault } from '../../game/fault.ts';
import type { Briefing, Hook } from '../../game/match.ts';
import type { Notebook, Page } from '../../game/notebook.ts';
import { infoOf, type TeamInfo } from '../../game/params.ts';
import type { Senses } from '../../game/view.ts';
import type { ScriptCode } from '../../pack/team-code.ts';
import { PackedSenses } from '../packed-senses.ts';
import { reportedFailure } from '../reported-failure.ts';
import { explainer } from './explain.ts';
import type { Guest } from './guest.ts';
import { type Realm, realmMaker } from './realm.ts';
import type { Trace } from './trace/tracer.ts';

/** Calls into the team's realm. What is thrown from there is dropped unread: reading it could run team code. */
function guarded(call: () => unknown): unknown {
  try {
    return call();
  } catch {
    return undefined;
  }
}

/** Calls a script team in a realm of its own. Nothing that comes back from there is believed unchecked. */
export class IsolatedDriver implements NamedDriver {
  readonly #newRealm: () => Realm;
  readonly #explain: ReturnType<typeof explainer>;
  readonly #packed = new PackedSenses();
  #realm: Realm;
  #guest: Guest;
  #senses: Senses = this.#packed;
  #notebook: Notebook | undefined;

  /** `newRealm` is called again whenever a game has left something in the last. */
  constructor(code: ScriptCode, newRealm: () => Realm = realmMaker(code.factory)) {
    this.#newRealm = newRealm;
    this.#explain = explainer(code);
    this.#realm = newRealm();
    this.#guest = this.#realm.newGuest();
  }

  teamInfo(): TeamInfo {
    const json = guarded(this.#guest.teamInfo);
    if (typeof json !== 'string') throw this.#fault();
    return infoOf(JSON.parse(json) ?? {});
  }

  create(
    { rules, kickerFollows, points, seed, values }: Briefing,
    senses: Senses,
    notebook: Notebook | undefined,
  ): void {
    if (!this.#realm.isPristine) {
      this.#realm = this.#newRealm();
      this.#guest = this.#realm.newGuest();
    }
    this.#senses = senses;
    this.#notebook = notebook;
    const { create } = this.#guest;
    const json = values && JSON.stringify(values);
    const recording = notebook !== undefined;
    this.#settle(guarded(() => create(rules, kickerFollows, points, seed, recording, json)) === true);
  }

  hook(name: Hook): void {
    const { hook } = this.#guest;
    this.#settle(guarded(() => hook(name)) === true);
  }

  act(): number {
    const packed = this.#packed;
    const { act } = this.#guest;
    packed.copy(this.#senses);
    let code: unknown;
    try {
      code = act(packed.place, packed.around, packed.pointTick, packed.nearPair, packed.farPair);
    } catch {
      // As in `guarded`, without a closure for each tick.
    }
    this.#settle(typeof code === 'number' && code === (code & 15) && code <= Code.Stay);
    return code as number;
  }

  /** Where an instrumented team has been in its latest call. */
  trace(): Trace {
    const json = guarded(this.#guest.trace);
    return typeof json === 'string' ? JSON.parse(json) : { missing: [] };
  }

  #settle(succeeded: boolean): void {
    if (this.#notebook !== undefined) this.copyNotes(this.#notebook);
    if (!succeeded) throw this.#fault();
  }

  /** Takes what the team has logged and drawn, which a call that was stopped leaves in its realm. */
  copyNotes(notebook: Notebook): void {
    const json = guarded(this.#guest.page);
    if (typeof json !== 'string') return;
    // A team that has tampered with its realm can spoil its own notes, and nothing else.
    guarded(() => notebook.copyPage(JSON.parse(json) as Page));
  }

  #fault(): TeamFault {
    const json = guarded(this.#guest.fault);
    const reported = Object(typeof json === 'string' && parseJson(json));
    const stack = typeof reported.stack === 'string' ? reported.stack : undefined;
    return new TeamFault(this.#explain({ ...reportedFailure(reported), stack }));
  }
}
