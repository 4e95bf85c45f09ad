// What Python may ask about a saved game.
import { eventsOf } from '../analysis/events.ts';
import { UsageError } from '../common/errors.ts';
import { saveEvents } from '../files/events.ts';
import { openReplay } from '../files/replays.ts';
import { readReplay, writeReplay } from '../formats/replay.ts';
import { ticksOf } from '../game/playback.ts';
import type { Channel } from './channel.ts';

const ITEMS_PER_ANSWER = 1024;

export type ReplayRequest =
  | { readonly want: 'result'; readonly path: string }
  | { readonly want: 'ticks' | 'events'; readonly replay: string }
  | { readonly want: 'event file'; readonly replay: string; readonly path: string };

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
    if (error instanceof UsageError) return { problem: error.message };
    throw error;
  }
}

export async function answerAboutReplay(request: ReplayRequest, channel: Channel): Promise<unknown> {
  if (request.want === 'result') return read(request.path);
  const { recording } = readReplay(request.replay);
  if (request.want !== 'event file')
    return serve(request.want === 'ticks' ? ticksOf(recording) : eventsOf(recording), channel);
  saveEvents(request.path, recording);
  return null;
}
