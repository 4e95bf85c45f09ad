import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { UsageError, writing } from '../../common/errors.ts';
import { saveEvents } from '../../files/events.ts';
import { openReplay } from '../../files/replays.ts';
import { writeReplay } from '../../formats/replay.ts';
import { printable } from '../../game/text.ts';
import { replayPage } from '../../pages/viewer.ts';
import { addDisplayFlags, addExamples, type DisplayFlags } from '../options.ts';
import { printJson } from '../output.ts';
import { checkTick, showGame } from '../show-game.ts';

interface ReplayFlags extends DisplayFlags {
  readonly html?: string;
  readonly events?: string;
}

async function replay(path: string, flags: ReplayFlags): Promise<void> {
  const playback = openReplay(path);
  const { html, events } = flags;
  if (html === undefined && events === undefined) return showGame(playback, flags);
  checkTick(playback, flags);
  for (const [flag, out] of Object.entries({ html, events })) {
    if (out !== undefined && resolve(out) === resolve(path))
      throw new UsageError(`--${flag} would overwrite the replay ${path}`);
  }
  if (events !== undefined) {
    saveEvents(events, playback.recording);
    if (!flags.json) console.log(`Wrote ${printable(events)}.`);
  }
  if (html !== undefined) {
    const page = replayPage(writeReplay(playback.recording), flags.tick);
    writing('the page', html, () => writeFileSync(html, page));
    if (!flags.json)
      console.log(`Wrote ${printable(html)}. It opens in any browser, and needs no other file.`);
  }
  if (flags.json) printJson(playback.result);
}

export const replayCommand = new Command('replay')
  .description('show a saved game, without its teams')
  .argument('<file>', 'a replay written by play --save')
  .option('--html <out>', 'write the game and a viewer as one web page, in place of showing it')
  .option('--events <out>', "write the game's events to a .csv or .jsonl file, in place of showing it")
  .action(replay);

addDisplayFlags(replayCommand);
addExamples(replayCommand, [
  'gridsoccer replay final.json',
  'gridsoccer replay final.json --json',
  'gridsoccer replay final.json --html final.html',
  'gridsoccer replay final.json --events final.csv',
]);
