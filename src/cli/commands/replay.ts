import type { REPLAY } from '../../api/operations.ts';
import { exportGame } from '../../api/replay.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { openReplay } from '../../files/replays.ts';
import { printable } from '../../game/text.ts';
import { NO_NOTES_SAVED } from '../../terminal/wording.ts';
import { printJson } from '../output.ts';
import { checkTick, showGame, willAnimate } from '../show-game.ts';

export default async function replay([path]: string[], options: OptionsOf<typeof REPLAY>): Promise<void> {
  const playback = openReplay(path);
  const { html, events } = options;
  const showsNotes = html !== undefined || (events === undefined && willAnimate(options));
  if (showsNotes && playback.recording.notes.length === 0) console.error(NO_NOTES_SAVED);
  if (html === undefined && events === undefined) return showGame(playback, options, true);
  checkTick(playback, options);
  exportGame(playback.recording, options, [path]);
  if (options.json) return printJson(playback.result);
  if (events) console.log(`Wrote ${printable(events)}.`);
  if (html) console.log(`Wrote ${printable(html)}. It opens in any browser, and needs no other file.`);
}
