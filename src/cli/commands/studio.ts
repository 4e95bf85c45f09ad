import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Command, Option } from 'commander';
import { UsageError } from '../../common/errors.ts';
import { printable } from '../../game/text.ts';
import { exitingOnInterrupt } from '../interrupts.ts';
import {
  addExamples,
  addGameFlags,
  addLimitFlags,
  type GameFlags,
  type JudgeFlags,
  judgeOptionsFrom,
  settingsFrom,
  wholeNumber,
} from '../options.ts';
import { warn } from '../output.ts';
import { addSetFlag, type SetFlags } from '../set-flag.ts';
import { Catalog } from '../studio/catalog.ts';
import { LOOPBACK, serve } from '../studio/server.ts';
import { writeSite } from '../studio/site.ts';

/** Always the same where possible, because the browser keeps the editor's text by address. */
const USUAL_PORT = 7933;
const SPARE_PORTS = 20;

interface StudioFlags extends GameFlags, JudgeFlags, SetFlags {
  readonly port?: number;
  readonly out?: string;
}

async function listen(catalog: Catalog, wanted: number | undefined): Promise<Server> {
  for (let port = wanted ?? USUAL_PORT; ; port++) {
    try {
      return await serve(catalog, port);
    } catch (error) {
      const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
      if (taken && wanted === undefined && port < USUAL_PORT + SPARE_PORTS) continue;
      const reason = taken ? 'it is in use' : (error as Error).message;
      throw new UsageError(`cannot listen on port ${port}: ${reason}. Choose another with --port.`);
    }
  }
}

async function runStudio(names: string[], flags: StudioFlags): Promise<void> {
  const settings = settingsFrom(flags);
  const catalog = new Catalog(settings, judgeOptionsFrom(flags));
  for (const name of names) {
    const problem = await catalog.add(name);
    if (problem) warn(problem.message);
  }
  await catalog.setValues(flags);
  const server = await listen(catalog, flags.port);
  const { port } = server.address() as AddressInfo;
  console.log(`The studio is at http://${LOOPBACK}:${port}/`);
  const watched = printable(catalog.teamPaths.join(' or '));
  if (watched) console.log(`Each save of ${watched} plays the game again, with seed ${settings.seed}.`);
  console.log('Ctrl-C stops it.');
  await exitingOnInterrupt(false, () => once(server, 'close'));
}

function exportStudio(names: string[], out: string): void {
  if (names.length > 0) throw new UsageError('--out writes the studio alone, and takes no teams or replays');
  writeSite(out);
  console.log(`Wrote the studio to ${printable(out)}. Put that folder on any web server.`);
}

export const studioCommand = new Command('studio')
  .description('write, watch and debug a team in the browser')
  .argument('[team-or-replay...]', 'teams to play, west first, and replays (.json or .html) to show')
  .option(
    '--port <n>',
    `the port on loopback, or 0 for any (default: the first free from ${USUAL_PORT})`,
    wholeNumber(0, 65_535),
  )
  .action((names: string[], flags: StudioFlags) =>
    flags.out === undefined ? runStudio(names, flags) : exportStudio(names, flags.out),
  );

addLimitFlags(addSetFlag(addGameFlags(studioCommand), 'east'));
studioCommand.addOption(
  new Option('--out <dir>', 'write the studio as a static site, in place of serving it').conflicts(
    studioCommand.options.map((option) => option.attributeName()),
  ),
);
addExamples(studioCommand, [
  'gridsoccer studio',
  'gridsoccer studio mine.ts',
  'gridsoccer studio mine.ts rollers --rules classic --seed 7',
  'gridsoccer studio final.json',
  'gridsoccer studio --out course-site/soccer',
]);
