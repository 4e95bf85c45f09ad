import vm from 'node:vm';
import { packageText } from '../../common/paths.ts';
import { BUNDLE_NAME } from '../../pack/script/wrapper.ts';
import type { Guest } from './guest.ts';
import { watch } from './watch.ts';

type GuestModule = typeof import('./guest.ts');

let guestScript: vm.Script | undefined;

/** A hardened JavaScript realm for one team. It is kept from game to game, and with it the optimised code. */
export class Realm {
  /** Each guest plays one game at a time. */
  readonly newGuest: () => Guest;
  readonly #isUnchanged: () => boolean;

  constructor(team: vm.Script, isInstrumented: boolean) {
    const context = vm.createContext(vm.constants.DONT_CONTEXTIFY, {
      codeGeneration: { strings: false, wasm: false },
      // Promise callbacks would run only after a script does, and none is run once the team has started.
      microtaskMode: 'afterEvaluate',
    });
    guestScript ??= new vm.Script(packageText('dist/bundles/guest.js'), { filename: 'gridsoccer-guest.js' });
    const { admit, admitInstrumented, watched, alarmHasRung }: GuestModule =
      guestScript.runInContext(context);
    this.#isUnchanged = watch([...watched], alarmHasRung, context);
    const factory = team.runInContext(context);
    this.newGuest = () => ({ ...(isInstrumented ? admitInstrumented : admit)(factory) });
  }

  /** False if a team has left something behind that another of its games could find. */
  get isPristine(): boolean {
    return this.#isUnchanged();
  }
}

/** Compiles a team's code once for all its realms. */
export function realmMaker(source: string, isInstrumented = false): () => Realm {
  const script = new vm.Script(source, { filename: BUNDLE_NAME });
  return () => new Realm(script, isInstrumented);
}
