// The replays that were last opened from files, so that a reload finds them. They outgrow localStorage.
import { createStore, delMany, get, keys, set } from 'idb-keyval';

const PREFIX = 'opened-';
const MOST_KEPT = 5;

export interface StoredReplay {
  readonly name: string;
  readonly text: string;
}

const store = () => createStore('gridsoccer', 'replays');

export const isStoredReplay = (id: string): boolean => id.startsWith(PREFIX);

/** Resolves to its id. A browser that refuses to store it can still show it, until a reload. */
export async function storeReplay(replay: StoredReplay): Promise<string> {
  const id = `${PREFIX}${Date.now()}`;
  try {
    const replays = store();
    await set(id, replay, replays);
    await delMany((await keys(replays)).slice(0, -MOST_KEPT), replays);
  } catch {}
  return id;
}

export async function storedReplay(id: string): Promise<StoredReplay> {
  const replay = await get<StoredReplay>(id, store());
  if (!replay)
    throw new Error('It came from a file, and this browser does not hold it. Open the file again.');
  return replay;
}
