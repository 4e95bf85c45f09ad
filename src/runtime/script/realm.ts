import vm from 'node:vm';
import { packageText } from '../../common/paths.ts';
import type { Guest } from './guest.ts';

type GuestModule = typeof import('./guest.ts');

let guestScript: vm.Script | undefined;

/** Everything about an object that a team could change. Reading it runs none of the team's code. */
function stateOf(object: object): unknown[] {
  const state: unknown[] = [Reflect.getPrototypeOf(object), Reflect.isExtensible(object)];
  for (const key of Reflect.ownKeys(object)) {
    const property = Reflect.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
    state.push(key, property.value, property.get, property.set);
    state.push(property.writable, property.enumerable, property.configurable);
  }
  return state;
}

/** A hardened JavaScript realm for one team. It is kept from game to game, and with it the optimised code. */
export class Realm {
  readonly guest: Guest;
  readonly #watched: object[];
  readonly #pristine: unknown[][];

  constructor(team: vm.Script, isInstrumented: boolean) {
    const context = vm.createContext(vm.constants.DONT_CONTEXTIFY, {
      codeGeneration: { strings: false, wasm: false },
      // Promise callbacks would run only after a script does, and none is run once the team has started.
      microtaskMode: 'afterEvaluate',
    });
    guestScript ??= new vm.Script(packageText('dist/bundles/guest.js'), { filename: 'gridsoccer-guest.js' });
    const { admit, admitInstrumented, watched }: GuestModule = guestScript.runInContext(context);
    this.guest = { ...(isInstrumented ? admitInstrumented : admit)(team.runInContext(context)) };
    this.#watched = [...watched];
    this.#pristine = this.#watched.map(stateOf);
  }

  /** False if a team has left something behind that its next game could find. */
  get isPristine(): boolean {
    return this.#watched.every((object, index) => {
      const now = stateOf(object);
      const before = this.#pristine[index];
      return now.length === before.length && now.every((value, at) => Object.is(value, before[at]));
    });
  }
}
