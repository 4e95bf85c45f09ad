import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type STUDIO, USUAL_PORT } from '../../api/operations.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { UsageError } from '../../common/errors.ts';
import { IS_WINDOWS, isRefusal } from '../../common/system.ts';
import { OptionError, settle } from '../../game/options.ts';
import { printable } from '../../game/text.ts';
import { settleLimits } from '../../judge/limits.ts';
import { exitingOnInterrupt } from '../interrupts.ts';
import { warn } from '../output.ts';
import { Catalog } from '../studio/catalog.ts';
import { LOOPBACK, serve } from '../studio/server.ts';
import { writeSite } from '../studio/site.ts';

const SPARE_PORTS = 20;

type StudioFlags = OptionsOf<typeof STUDIO>;

async function listen(catalog: Catalog, wanted: number | undefined): Promise<Server> {
  for (let port = wanted ?? USUAL_PORT; ; port++) {
    try {
      return await serve(catalog, port);
    } catch (error) {
      // Windows refuses the ports that it keeps for virtual machines.
      const taken =
        (error as NodeJS.ErrnoException).code === 'EADDRINUSE' || (IS_WINDOWS && isRefusal(error));
      if (taken && wanted === undefined && port < USUAL_PORT + SPARE_PORTS) continue;
      const reason = taken ? 'it is in use' : (error as Error).message;
      throw new UsageError(`cannot listen on port ${port}: ${reason}. Choose another with --port.`);
    }
  }
}

async function runStudio(names: string[], flags: StudioFlags): Promise<void> {
  const settings = settle(flags);
  const catalog = new Catalog(settings, { limits: settleLimits(flags.limits) });
  for (const name of names) {
    const problem = await catalog.add(name);
    if (problem) warn(problem.message);
  }
  await catalog.setValues(flags.params);
  const server = await listen(catalog, flags.port);
  const { port } = server.address() as AddressInfo;
  console.log(`The studio is at http://${LOOPBACK}:${port}/`);
  const watched = printable(catalog.teamPaths.join(' or '));
  if (watched) console.log(`Each save of ${watched} plays the game again, with seed ${settings.seed}.`);
  console.log('Ctrl-C stops it.');
  await exitingOnInterrupt(false, () => once(server, 'close'));
}

export default async function studio(names: string[], { out, ...flags }: StudioFlags): Promise<void> {
  if (out === undefined) return runStudio(names, flags);
  if (names.length + Object.keys(flags).length > 0)
    throw new OptionError('out', 'writes the studio alone, and takes no teams, replays or other flags');
  writeSite(out);
  console.log(`Wrote the studio to ${printable(out)}. Put that folder on any web server.`);
}
