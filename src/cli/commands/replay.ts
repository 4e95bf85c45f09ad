import { Command } from 'commander';
import { addDisplayFlags, addExamples, type DisplayFlags } from '../options.ts';
import { openReplay } from '../replay-files.ts';
import { showGame } from '../show-game.ts';

export const replayCommand = new Command('replay')
  .description('show a saved game, without its teams')
  .argument('<file>', 'a replay written by play --save')
  .action(async (path: string, flags: DisplayFlags) => {
    await showGame(openReplay(path), flags);
  });

addDisplayFlags(replayCommand);
addExamples(replayCommand, ['gridsoccer replay final.json', 'gridsoccer replay final.json --json']);
