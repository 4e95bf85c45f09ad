import type { PLAY } from '../../api/operations.ts';
import { playTeams } from '../../api/play.ts';
import type { OptionsOf } from '../../api/schema.ts';
import type { Recording } from '../../game/match.ts';
import { Playback } from '../../game/playback.ts';
import { spellBuiltIn } from '../../pack/team-argument.ts';
import { describeFault } from '../../terminal/wording.ts';
import { exitingOnInterrupt } from '../interrupts.ts';
import { printJson, warn } from '../output.ts';
import { showGame, willAnimate } from '../show-game.ts';
import { terminalFor } from '../terminal.ts';

function printLogs({ notes }: Recording): void {
  const lines = notes.flatMap(({ side, tick, log }) => log.map((line) => `[${side} ${tick}] ${line}\n`));
  process.stderr.write(lines.join(''));
}

export default async function play(
  [west = spellBuiltIn('rollers'), east = spellBuiltIn('cows')]: string[],
  options: OptionsOf<typeof PLAY>,
): Promise<void> {
  const wanted = { actions: !options.json, notes: willAnimate(options), logs: true };
  const recording = await exitingOnInterrupt(options.trust, () =>
    playTeams([west, east], options, terminalFor(options), wanted),
  );
  if (!willAnimate(options)) printLogs(recording);
  if (!options.json) return showGame(new Playback(recording), options);
  printJson(recording.result);
  for (const fault of recording.result.gameOverFaults ?? [])
    warn(`${fault.side} failed in gameOver, which changes no result: ${describeFault(fault)}`);
}
