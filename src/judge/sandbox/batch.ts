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
  #hasChangedRealm = false;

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
    if (this.#hasChangedRealm)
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
      return this.#attempt(() => void driver.create(readGameLine(words).briefing, this.#senses, undefined));
    });
    return answers.join('');
  }

  #callAll(base64: string): string {
    const records = new Int32Array(new Uint8Array(Buffer.from(base64, 'base64')).buffer);
    let answers = '';
    for (let at = 0; at < records.length; at += Column.Count)
      answers += this.#attempt(() => this.#call(records, at));
    return answers;
  }

  /** The realm is checked after every call, since the next is another game's, and could undo the change. */
  #attempt(call: () => number | undefined): string {
    if (this.#hasChangedRealm) return FAILED;
    const answer = attempt(call);
    this.#hasChangedRealm = this.#realm?.isPristine === false;
    return answer;
  }

  #call(records: Int32Array, at: number): number | undefined {
    const slot = records[at + Column.Slot];
    const driver = this.#drivers.get(slot) as Driver;
    if (records[at + Column.Player] > 0) {
      this.#senses.read(records, at);
      return driver.act();
    }
    const hook = HOOKS[records[at + Column.Tick]];
    if (hook === 'gameOver') this.#drivers.delete(slot);
    return void driver.hook(hook);
  }
}
