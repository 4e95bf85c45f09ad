// A script or WebAssembly team's end of a batch, for its games against teams that are processes.
import type { Driver } from '../../game/driver.ts';
import { TeamFault } from '../../game/fault.ts';
import type { TeamCode } from '../../pack/team-code.ts';
import { Column } from '../../runtime/batch-columns.ts';
import { DONE, FAILED, HOOKS } from '../../runtime/batch-protocol.ts';
import { createDriver } from '../../runtime/drivers.ts';
import { PackedSenses } from '../../runtime/packed-senses.ts';
import { readGameLine } from '../../runtime/program/protocol.ts';
import { IsolatedDriver } from '../../runtime/script/isolated-driver.ts';
import { type Realm, realmMaker } from '../../runtime/script/realm.ts';

function attempt(call: () => number | undefined): string {
  try {
    return String(call() ?? DONE);
  } catch (error) {
    if (error instanceof TeamFault) return FAILED;
    throw error;
  }
}

export class Batch {
  readonly #newDriver: () => Driver;
  /** A script's games share one, since a realm for each would never be optimised. */
  readonly #realm: Realm | undefined;
  readonly #drivers = new Map<number, Driver>();
  readonly #senses = new PackedSenses();

  constructor(code: TeamCode, memoryMb: number) {
    const realm = code.kind === 'script' ? realmMaker(code.factory)() : undefined;
    this.#realm = realm;
    this.#newDriver = () =>
      realm && code.kind === 'script' ? new IsolatedDriver(code, () => realm) : createDriver(code, memoryMb);
  }

  /** Takes any request from `batch` to `end`. */
  answer(request: string, rest: string): string {
    const started = performance.now();
    const answers =
      request === 'calls' ? this.#callAll(rest) : request === 'games' ? this.#createAll(rest) : undefined;
    if (this.#realm?.isPristine === false)
      return `alone ${JSON.stringify('it changes a global or a built-in object, which its games would share')}`;
    if (answers !== undefined) return `${Math.round((performance.now() - started) * 1000)} ${answers}`;
    this.#drivers.clear();
    return 'ok';
  }

  #createAll(requests: string): string {
    const answers = requests.split(';').map((request) => {
      const [slot, ...words] = request.split(' ');
      const driver = this.#newDriver();
      this.#drivers.set(Number(slot), driver);
      return attempt(() => void driver.create(readGameLine(words).briefing, this.#senses, undefined));
    });
    return answers.join('');
  }

  #callAll(base64: string): string {
    const records = new Int32Array(Uint8Array.from(Buffer.from(base64, 'base64')).buffer);
    let answers = '';
    for (let at = 0; at < records.length; at += Column.Count) {
      const record = records.subarray(at, at + Column.Count);
      answers += attempt(() => this.#call(record));
    }
    return answers;
  }

  #call(record: Int32Array): number | undefined {
    const driver = this.#drivers.get(record[Column.Slot]) as Driver;
    if (record[Column.Player] > 0) {
      this.#senses.read(record);
      return driver.act();
    }
    const hook = HOOKS[record[Column.Tick]];
    if (hook === 'gameOver') this.#drivers.delete(record[Column.Slot]);
    return void driver.hook(hook);
  }
}
