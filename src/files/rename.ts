import fs from 'node:fs';
import { IS_WINDOWS, isRefusal } from '../common/system.ts';

/** Windows moves nothing that is open, and virus scanners and indexers open each new file for a moment. */
const WAITS_MS = IS_WINDOWS ? [10, 40, 150, 400, 900] : [];

export function renameWhenFree(from: string, to: string, [waitMs, ...laterMs] = WAITS_MS): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (waitMs === undefined || !isRefusal(error)) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    renameWhenFree(from, to, laterMs);
  }
}
