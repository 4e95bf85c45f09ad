// Plays a team that `export_team` has made, and writes its files once Python has checked those games.
import { playTrial } from '../runtime/network/trial.ts';
import type { Channel } from './channel.ts';
import { type WriteRequest, writeFiles } from './files.ts';

/** The first file is the network. To refuse the team, Python stops this process. */
export async function serveExport(request: WriteRequest, channel: Channel): Promise<null> {
  const rows = playTrial(JSON.parse(request.files[0].text));
  const bytes = rows.map(({ buffer }) => new Uint8Array(buffer));
  channel.sendWithBytes([rows.length, rows[0].length], bytes);
  await channel.nextLine();
  return writeFiles(request);
}
