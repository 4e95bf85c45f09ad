// Plays a team that `export_team` has made, and writes its files once Python has checked those games.
import { MAX_TEAM_BYTES } from '../pack/folders.ts';
import { playTrial } from '../runtime/network/trial.ts';
import type { Channel } from './channel.ts';
import { type WriteRequest, writeFiles } from './files.ts';

/** The first file is the network. To refuse the team, Python stops this process. */
export async function serveExport(request: WriteRequest, channel: Channel): Promise<null> {
  const size = request.files.reduce((sum, { text }) => sum + text.length, 0);
  if (size > MAX_TEAM_BYTES)
    throw new RangeError(
      `the team would be ${(size / 1e6).toFixed(1)} MB, and could not be loaded: the most is ${MAX_TEAM_BYTES / 1e6} MB`,
    );
  const rows = playTrial(JSON.parse(request.files[0].text));
  const bytes = rows.map(({ buffer }) => new Uint8Array(buffer));
  channel.sendWithBytes([rows.length, rows[0].length], bytes);
  await channel.nextLine();
  return writeFiles(request);
}
