import { Script } from 'node:vm';

const WORK = 'gridsoccerTimedWork';
const caller = new Script(`globalThis.${WORK}()`);

/** Does the work, and stops it wherever it is, in any realm, after this much wall time. */
export function finishesWithin(ms: number, work: () => void): boolean {
  Reflect.set(globalThis, WORK, work);
  try {
    caller.runInThisContext({ timeout: Math.ceil(ms) });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}
