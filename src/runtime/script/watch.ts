// Tests whether the objects that a realm leaves unfrozen are as they were. No test runs any of the team's code.
import vm from 'node:vm';

type Test = () => boolean;

const describe = (object: object, key: PropertyKey) =>
  Reflect.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;

const sameProperty = (a: PropertyDescriptor, b: PropertyDescriptor) =>
  Object.is(a.value, b.value) &&
  a.get === b.get &&
  a.set === b.set &&
  a.writable === b.writable &&
  a.enumerable === b.enumerable &&
  a.configurable === b.configurable;

function testOfProperties(object: object): Test {
  const keys = Reflect.ownKeys(object);
  const properties = keys.map((key) => describe(object, key));
  return () => {
    const now = Reflect.ownKeys(object);
    return (
      now.length === keys.length &&
      now.every((key, index) => key === keys[index] && sameProperty(describe(object, key), properties[index]))
    );
  };
}

function testOfPrototype(object: object): Test {
  const prototype = Reflect.getPrototypeOf(object);
  return () => Reflect.getPrototypeOf(object) === prototype && Reflect.isExtensible(object);
}

const TAKES_NOTHING = Object.freeze(Object.create(null));

/** Whatever is added without ringing the alarm is enumerable, and nothing built in is. */
function hasNoAddition(object: object): boolean {
  try {
    return Object.assign(TAKES_NOTHING, object) === TAKES_NOTHING;
  } catch {
    return false;
  }
}

/** It is the same for every realm. */
let valuesScript: vm.Script | undefined;

/** Written out as one expression, because a loop over so many names takes twenty times as long. */
function testOfValues(objects: readonly object[], context: vm.Context): Test {
  const places = objects
    .flatMap((object) => Reflect.ownKeys(object).map((key) => ({ object, key, ...describe(object, key) })))
    .filter(({ writable, configurable }) => writable || configurable);
  valuesScript ??= new vm.Script(
    `(places) => {
      const ${places.map((_, n) => `{ object: o${n}, key: k${n}, value: v${n} } = places[${n}]`).join(', ')};
      return () => ${places.map(({ get }, n) => (get ? `k${n} in o${n}` : `o${n}[k${n}] === v${n}`)).join(' && ')};
    }`,
  );
  return valuesScript.runInContext(context)(places);
}

/**
 * Comparing every property takes longer than a thousand ticks. Until the realm's alarm rings, a property can only
 * have been assigned or deleted, which is quick to find.
 */
export function watch(objects: readonly object[], alarmHasRung: Test, context: vm.Context): Test {
  const prototypes = objects.map(testOfPrototype);
  const properties = objects.map(testOfProperties);
  const hasSameValues = testOfValues(objects, context);
  const reachable = objects.filter((object) => object !== context);
  const passes = (test: Test) => test();
  return () =>
    prototypes.every(passes) &&
    (alarmHasRung() ? properties.every(passes) : reachable.every(hasNoAddition) && hasSameValues());
}
