// Runs inside a team's realm, before any of its code. Afterwards the realm has no clock and nowhere to
// keep state between games, except the few objects that `leftUnfrozen` names.

const PERMITTED = new Set(
  `Object Function Array Number Boolean String Symbol BigInt Promise RegExp JSON Math Reflect Proxy
  Map Set WeakMap WeakSet Iterator ArrayBuffer DataView globalThis undefined NaN Infinity eval
  Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError
  Int8Array Int16Array Int32Array Uint8Array Uint8ClampedArray Uint16Array Uint32Array
  Float32Array Float64Array BigInt64Array BigUint64Array parseFloat parseInt isFinite isNaN
  decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape`.split(/\s+/),
);

/** Freezing a prototype here makes code that uses it many times slower, so the host watches these instead. */
export const leftUnfrozen = (): object[] => [
  Object.prototype,
  Array.prototype,
  RegExp.prototype,
  Math,
  globalThis,
];

/** Objects from which prototypes are reached that no global names. */
function hiddenRoots(): unknown[] {
  const iterator = [][Symbol.iterator]() as Iterator<never> & { drop?(count: number): unknown };
  const helpers = (globalThis as { Iterator?: { from(source: object): unknown } }).Iterator;
  return [
    iterator,
    iterator.drop?.(0),
    helpers?.from({ next() {} }),
    new Map().keys(),
    new Set().keys(),
    ''[Symbol.iterator](),
    ''.matchAll(/./g),
    function* () {},
    async () => {},
    async function* () {},
  ];
}

/** A frozen prototype would otherwise make `this.name = …` throw in a subclass of Error. */
function keepAssignable(prototype: object, key: string): void {
  const value = Reflect.get(prototype, key);
  Object.defineProperty(prototype, key, {
    get: () => value,
    set(this: object, own: unknown) {
      Object.defineProperty(this, key, { value: own, writable: true, enumerable: true, configurable: true });
    },
  });
}

const TYPED_ARRAYS: object = Object.getPrototypeOf(Int8Array.prototype);

/**
 * `Object.freeze` also marks a prototype's elements as read-only, though it has none, and V8 then takes fifty times
 * as long over each write to a typed array. The long way round freezes as surely, but slows other kinds of object.
 */
function freeze(object: object): void {
  if (object !== TYPED_ARRAYS && Object.getPrototypeOf(object) !== TYPED_ARRAYS) {
    Object.freeze(object);
    return;
  }
  for (const key of Reflect.ownKeys(object)) {
    if (Object.getOwnPropertyDescriptor(object, key)?.writable)
      Object.defineProperty(object, key, { writable: false });
  }
  // That has made it a hash table, through which `length` is slow. Listing an heir's keys makes V8 undo that.
  // There are no keys, but the bundler would drop a loop that did nothing.
  for (const key in Object.create(object)) Reflect.deleteProperty(object, key);
  Object.seal(object);
}

function freezeAllReachable(roots: unknown[]): void {
  const unfrozen = leftUnfrozen();
  const reached = new Set(roots);
  for (const object of reached) {
    if (typeof object !== 'function' && (typeof object !== 'object' || object === null)) continue;
    if (!unfrozen.includes(object)) freeze(object);
    reached.add(Object.getPrototypeOf(object));
    for (const key of Reflect.ownKeys(object)) {
      const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
      reached.add(value).add(get).add(set);
    }
  }
}

/** `shared` is what else the team can reach that outlives a game. */
export function harden(shared: unknown[]): void {
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!PERMITTED.has(name)) Reflect.deleteProperty(globalThis, name);
  }
  // RegExp.$1 and its kin remember the last match.
  for (const name of Object.getOwnPropertyNames(RegExp)) {
    if (Object.getOwnPropertyDescriptor(RegExp, name)?.get) Reflect.deleteProperty(RegExp, name);
  }
  const roots = [globalThis, ...hiddenRoots(), ...shared];
  for (const name of PERMITTED) {
    if (!name.endsWith('Error')) continue;
    const { prototype } = Reflect.get(globalThis, name);
    for (const key of ['name', 'message', 'toString'].filter((own) => Object.hasOwn(prototype, own))) {
      roots.push(prototype[key]);
      keepAssignable(prototype, key);
    }
  }
  freezeAllReachable(roots);
}
