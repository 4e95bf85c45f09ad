import { Command } from 'commander';
import { recordGame } from '../../game/play.ts';
import type { Team } from '../../game/team.ts';
import { LoadError } from '../../hosts/errors.ts';
import { suggestion } from '../../hosts/suggest.ts';
import { Playback } from '../../replay/playback.ts';
import { teams } from '../../teams/index.ts';
import {
  addDisplayFlags,
  addExamples,
  addGameFlags,
  type DisplayFlags,
  type GameFlags,
  settingsFrom,
} from '../options.ts';
import { saveReplay } from '../replay-files.ts';
import { showGame } from '../show-game.ts';

interface PlayFlags extends GameFlags, DisplayFlags {
  readonly save?: string;
  readonly saveNotes?: boolean;
}

function builtIn(id: string): Team {
  if (Object.hasOwn(teams, id)) return teams[id as keyof typeof teams];
  throw new LoadError(`there is no team called ${id}.${suggestion(id, Object.keys(teams))}`);
}

export const playCommand = new Command('play')
  .description('play one game and watch it')
  .argument('[west]', 'the team that defends the west goal', 'rollers')
  .argument('[east]', 'the team that defends the east goal', 'cows')
  .option('--save <file>', 'write the replay to a file')
  .option('--save-notes', "keep the teams' logs and drawings in the replay")
  .action(async (west: string, east: string, flags: PlayFlags) => {
    const recording = recordGame({ ...settingsFrom(flags), west: builtIn(west), east: builtIn(east) });
    if (flags.save) saveReplay(flags.save, flags.saveNotes ? recording : { ...recording, notes: [] });
    await showGame(new Playback(recording), flags);
  });

addDisplayFlags(addGameFlags(playCommand));
addExamples(playCommand, [
  'gridsoccer play',
  'gridsoccer play wall spaniels --rules classic --seed 7',
  'gridsoccer play kickers cows -d --points 1000 --save final.json',
]);
