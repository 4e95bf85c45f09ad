import { Command } from 'commander';
import { saveReplay } from '../../files/replays.ts';
import type { Keep, Recording } from '../../game/match.ts';
import { Playback } from '../../game/playback.ts';
import { SIDES } from '../../game/team.ts';
import { loadTeams } from '../../run/load.ts';
import { playOne } from '../../run/runners.ts';
import { describeFault } from '../../terminal/wording.ts';
import { exitingOnInterrupt } from '../interrupts.ts';
import {
  addDisplayFlags,
  addExamples,
  addGameFlags,
  addJudgeFlags,
  type DisplayFlags,
  type GameFlags,
  type JudgeFlags,
  judgeOptionsFrom,
  settingsFrom,
} from '../options.ts';
import { printJson, warn, warnAbout } from '../output.ts';
import { addScenarioFlag, type ScenarioFlag, withScenario } from '../scenario-flag.ts';
import { addSetFlag, applySetFlag, type SetFlags } from '../set-flag.ts';
import { showGame, willAnimate } from '../show-game.ts';

interface PlayFlags extends GameFlags, ScenarioFlag, SetFlags, DisplayFlags, JudgeFlags {
  readonly save?: string;
  readonly saveNotes?: boolean;
}

function printLogs({ notes }: Recording): void {
  const lines = notes.flatMap(({ side, tick, log }) => log.map((line) => `[${side} ${tick}] ${line}\n`));
  process.stderr.write(lines.join(''));
}

/** No more than will be shown or saved, since actions take memory for every tick. */
function keepFor(flags: PlayFlags, mayLog: boolean): Keep {
  if (flags.json && !flags.save) return mayLog ? 'notes only' : 'result';
  return mayLog || flags.saveNotes || willAnimate(flags) ? 'notes' : 'actions';
}

async function play(westPath: string, eastPath: string, flags: PlayFlags): Promise<void> {
  const settings = withScenario(settingsFrom(flags), flags);
  const options = judgeOptionsFrom(flags);
  const recording = await exitingOnInterrupt(flags.trust, async () => {
    const loaded = await loadTeams([westPath, eastPath], options);
    const [west, east] = applySetFlag(loaded, flags, [westPath, eastPath], SIDES);
    warnAbout([west, east], flags.trust);
    const mayLog = [west, east].some(({ code }) => code.kind !== 'built-in');
    return playOne({ west, east, settings }, keepFor(flags, mayLog), options);
  });
  if (flags.save) saveReplay(flags.save, flags.saveNotes ? recording : { ...recording, notes: [] });
  if (!willAnimate(flags)) printLogs(recording);
  if (flags.json) printJson(recording.result);
  else await showGame(new Playback(recording), flags);
  for (const fault of flags.json ? (recording.result.gameOverFaults ?? []) : []) {
    warn(`${fault.side} failed in gameOver, which changes no result: ${describeFault(fault)}`);
  }
}

export const playCommand = new Command('play')
  .description('play one game and watch it')
  .argument('[west]', 'the team that defends the west goal: a built-in name or a path', 'rollers')
  .argument('[east]', 'the team that defends the east goal', 'cows')
  .option('--save <file>', 'write the replay to a file')
  .option('--save-notes', "keep the teams' logs and drawings in the replay")
  .action(play);

addJudgeFlags(addDisplayFlags(addSetFlag(addScenarioFlag(addGameFlags(playCommand)), 'east')));
addExamples(playCommand, [
  'gridsoccer play',
  'gridsoccer play mine.ts cows',
  'gridsoccer play wall spaniels --rules classic --seed 7',
  'gridsoccer play mine.ts kickers --scenario keeper',
  'gridsoccer play kickers cows -d --points 1000 --save final.json',
]);
