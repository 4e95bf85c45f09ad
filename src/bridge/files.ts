// What Python may ask about a saved game, and the files that it has Node write.
import { replayOf } from '../api/replay.ts';
import { UsageError } from '../common/errors.ts';
import type { OutputKind } from '../files/kinds.ts';
import { checkOutput, writeOutput } from '../files/output.ts';
import { openReplay } from '../files/replays.ts';
import { readReplay, writeReplay } from '../formats/replay.ts';
import { replayPage } from '../pages/viewer.ts';
import type { Channel } from './channel.ts';

const ITEMS_PER_ANSWER = 1024;

type ReplayRequest =
  | { readonly want: 'result'; readonly path: string }
  | { readonly want: 'page' | 'eachTick' | 'events'; readonly replay: string }
  | { readonly want: 'save' | 'saveEvents'; readonly replay: string; readonly path: string };

export interface WriteRequest {
  readonly files: readonly { readonly path: string; readonly kind: OutputKind; readonly text: string }[];
}

/**
 * Python asks for each next list, so a game of any length stays small. The lists go as text, which Python
 * does not search for names to change.
 */
async function serve(items: Iterable<unknown>, channel: Channel): Promise<unknown> {
  const waiting: unknown[] = [];
  for (const item of items) {
    if (waiting.push(item) < ITEMS_PER_ANSWER) continue;
    channel.send('result', { items: JSON.stringify(waiting.splice(0)), more: true });
    await channel.nextLine();
  }
  return { items: JSON.stringify(waiting), more: false };
}

function read(path: string) {
  try {
    const { recording } = openReplay(path);
    return { result: recording.result, replay: writeReplay(recording) };
  } catch (error) {
    throw error instanceof UsageError ? new RangeError(error.message) : error;
  }
}

export async function answerAboutReplay(request: ReplayRequest, channel: Channel): Promise<unknown> {
  if (request.want === 'result') return read(request.path);
  if (request.want === 'page') return replayPage(request.replay);
  const replay = replayOf(readReplay(request.replay).recording);
  if (!('path' in request)) return serve(replay[request.want](), channel);
  replay[request.want](request.path);
  return null;
}

/** Writes none of them unless all may be written. */
export function writeFiles({ files }: WriteRequest): null {
  for (const { path, kind } of files) checkOutput(path, kind);
  for (const { path, text } of files) writeOutput(path, text);
  return null;
}
