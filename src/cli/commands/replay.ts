import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { UsageError } from '../../common/errors.ts';
import { printable } from '../../game/text.ts';
import { writeReplay } from '../../replay/file.ts';
import type { Playback } from '../../replay/playback.ts';
import { replayPage } from '../../tournament/viewer.ts';
import { addDisplayFlags, addExamples, type DisplayFlags } from '../options.ts';
import { printJson } from '../output.ts';
import { openReplay } from '../replay-files.ts';
import { showGame } from '../show-game.ts';

function savePage(path: string, playback: Playback): void {
  const page = replayPage(writeReplay(playback.recording));
  try {
    writeFileSync(path, page);
  } catch (error) {
    throw new UsageError(`cannot write the page ${path}: ${(error as Error).message}`);
  }
}

export const replayCommand = new Command('replay')
  .description('show a saved game, without its teams')
  .argument('<file>', 'a replay written by play --save')
  .option('--html <out>', 'write the game and a viewer as one web page, in place of showing it')
  .action(async (path: string, flags: DisplayFlags & { readonly html?: string }) => {
    const playback = openReplay(path);
    if (flags.html === undefined) return showGame(playback, flags);
    if (resolve(flags.html) === resolve(path))
      throw new UsageError(`--html would overwrite the replay ${path}`);
    savePage(flags.html, playback);
    if (flags.json) printJson(playback.result);
    else console.log(`Wrote ${printable(flags.html)}. It opens in any browser, and needs no other file.`);
  });

addDisplayFlags(replayCommand);
addExamples(replayCommand, [
  'gridsoccer replay final.json',
  'gridsoccer replay final.json --json',
  'gridsoccer replay final.json --html final.html',
]);
