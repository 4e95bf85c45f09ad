// Makes the worker's realm like a team's on the command line. What keeps a team off the network is not
// this but the frame's policy.
import { harden, leftUnfrozen } from '../../runtime/script/harden.ts';

/** A worker inherits much of the browser, such as `fetch` and `importScripts`, from these prototypes. */
function removeInheritedGlobals(): void {
  let holder = Object.getPrototypeOf(globalThis);
  for (; holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    for (const key of Reflect.ownKeys(holder)) Reflect.deleteProperty(holder, key);
  }
}

/** Returns a function that takes away whatever a game has left behind. */
export function prepareRealm(): () => void {
  removeInheritedGlobals();
  harden([]);
  const snapshots = leftUnfrozen().map((object) => ({
    object,
    properties: Object.getOwnPropertyDescriptors(object),
  }));
  return () => {
    for (const { object, properties } of snapshots) {
      for (const key of Reflect.ownKeys(object)) {
        if (!Object.hasOwn(properties, key)) Reflect.deleteProperty(object, key);
      }
      Object.defineProperties(object, properties);
    }
  };
}
