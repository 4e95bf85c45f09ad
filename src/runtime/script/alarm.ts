// Runs inside a team's realm, before it is hardened. It tells watch.ts when its quick test is no longer enough.

const { apply, defineProperty } = Reflect;

/** The functions that can add a property that is not enumerable, or change what kind a property is. */
const DEFINERS: readonly (readonly [holder: object, name: string])[] = [
  [Object, 'defineProperty'],
  [Object, 'defineProperties'],
  [Reflect, 'defineProperty'],
  [Error, 'captureStackTrace'],
  [Object.prototype, '__defineGetter__'],
  [Object.prototype, '__defineSetter__'],
];
/** The one way to the global object, whose names are slow to list, and the one way to disguise an object. */
const GLOBALS = ['globalThis', 'Proxy'];

export class Alarm {
  hasRung = false;

  /** It rings if one of the definers is used on a watched object, or one of the globals is used at all. */
  constructor(watched: readonly object[]) {
    const isWatched = Set.prototype.has.bind(new Set<unknown>(watched));
    for (const [holder, name] of DEFINERS) {
      // With no prototype, so that a team cannot add traps to it.
      const handler: ProxyHandler<() => unknown> = Object.create(null);
      handler.apply = (definer, receiver, given) => {
        this.hasRung ||= isWatched(receiver) || isWatched(given[0]);
        return apply(definer, receiver, given);
      };
      Reflect.set(holder, name, new Proxy(Reflect.get(holder, name), handler));
    }
    const global = globalThis;
    for (const name of GLOBALS) {
      const value = Reflect.get(global, name);
      defineProperty(global, name, {
        get: () => {
          this.hasRung = true;
          return value;
        },
        set: (own) => {
          this.hasRung = true;
          defineProperty(global, name, { value: own, writable: true });
        },
      });
    }
  }
}
