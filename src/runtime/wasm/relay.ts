import { moduleOf, SECTION, withLength } from '../../pack/wasm/binary.ts';

const FUNCTION_TYPE = 0x60;
const I32 = 0x7f;
const FUNCTION_REFERENCE = 0x70;
const [FUNCTION_KIND, TABLE_KIND] = [0, 1];
const [LOCAL_GET, I32_CONST, CALL_INDIRECT, END] = [0x20, 0x41, 0x11, 0x0b];
const PARAMETERS = [0, 1, 2, 3, 4];

const named = (name: string) => withLength(Buffer.from(name));
const listOf = (...items: number[][]) => Buffer.from([items.length, ...items.flat()]);

/** No locals. It passes its parameters on to the function in slot 0 of its table. */
const BODY = [
  0,
  ...PARAMETERS.flatMap((index) => [LOCAL_GET, index]),
  I32_CONST,
  0,
  CALL_INDIRECT,
  0,
  0,
  END,
];

const RELAY = moduleOf([
  { id: SECTION.type, body: listOf([FUNCTION_TYPE, ...listOf(...PARAMETERS.map(() => [I32])), 1, I32]) },
  { id: SECTION.function, body: listOf([0]) },
  { id: SECTION.table, body: listOf([FUNCTION_REFERENCE, 0, 1]) },
  {
    id: SECTION.export,
    body: listOf([...named('act'), FUNCTION_KIND, 0], [...named('table'), TABLE_KIND, 0]),
  },
  { id: SECTION.code, body: listOf([BODY.length, ...BODY]) },
]);

export interface Relay {
  readonly act: (player: number, x: number, y: number, ballDirection: number, around: number) => number;
  readonly table: { set(slot: 0, act: unknown): void };
}

/**
 * A tiny module that calls the `act` of whichever instance is playing. V8 compiles a new way in from
 * JavaScript for each instance that it calls often, which would cost more than a whole game does.
 */
export function createRelay(): Relay {
  return new WebAssembly.Instance(new WebAssembly.Module(RELAY), {}).exports as unknown as Relay;
}
