import vm from 'node:vm';
import { packageText } from '../../common/paths.ts';
import { BUNDLE_NAME } from '../../pack/script/wrapper.ts';
import type { Guest } from './guest.ts';

type GuestModule = typeof import('./guest.ts');

let guestScript: vm.Script | undefined;

const sameProperty = (a: PropertyDescriptor, b: PropertyDescriptor) =>
  Object.is(a.value, b.value) &&
  a.get === b.get &&
  a.set === b.set &&
  a.writable === b.writable &&
  a.enumerable === b.enumerable &&
  a.configurable === b.configurable;

/** Returns a test of whether an object is still as it is now. It runs none of the team's code. */
function watch(object: object): () => boolean {
  const describe = (key: PropertyKey) => Reflect.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
  const prototype = Reflect.getPrototypeOf(object);
  const keys = Reflect.ownKeys(object);
  const properties = keys.map(describe);
  return () => {
    const now = Reflect.ownKeys(object);
    return (
      Reflect.getPrototypeOf(object) === prototype &&
      Reflect.isExtensible(object) &&
      now.length === keys.length &&
      now.every((key, index) => key === keys[index] && sameProperty(describe(key), properties[index]))
    );
  };
}

/** A hardened JavaScript realm for one team. It is kept from game to game, and with it the optimised code. */
export class Realm {
  /** Each guest plays one game at a time. */
  readonly newGuest: () => Guest;
  readonly #checks: (() => boolean)[];

  constructor(team: vm.Script, isInstrumented: boolean) {
    const context = vm.createContext(vm.constants.DONT_CONTEXTIFY, {
      codeGeneration: { strings: false, wasm: false },
      // Promise callbacks would run only after a script does, and none is run once the team has started.
      microtaskMode: 'afterEvaluate',
    });
    guestScript ??= new vm.Script(packageText('dist/bundles/guest.js'), { filename: 'gridsoccer-guest.js' });
    const { admit, admitInstrumented, watched }: GuestModule = guestScript.runInContext(context);
    const factory = team.runInContext(context);
    this.newGuest = () => ({ ...(isInstrumented ? admitInstrumented : admit)(factory) });
    this.#checks = [...watched].map(watch);
  }

  /** False if a team has left something behind that its next game could find. */
  get isPristine(): boolean {
    return this.#checks.every((isUnchanged) => isUnchanged());
  }
}

/** Compiles a team's code once for all its realms. */
export function realmMaker(source: string, isInstrumented = false): () => Realm {
  const script = new vm.Script(source, { filename: BUNDLE_NAME });
  return () => new Realm(script, isInstrumented);
}
