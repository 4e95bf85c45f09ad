// A league, from its start until it is stopped.
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { UsageError } from '../common/errors.ts';
import { listOf } from '../common/names.ts';
import { describeSystemError } from '../common/system.ts';
import { LEAGUE_FILES } from '../entries/downloads/league.ts';
import { readRoster } from '../entries/downloads/roster.ts';
import { OptionError } from '../game/options.ts';
import { isMachineTrouble } from '../league/checker.ts';
import { addLandmarks, agreedTerms, makeLeagueFolder, takeGivenRoster } from '../league/folder.ts';
import { leagueOn } from '../league/league.ts';
import { checkIds, newKey } from '../league/roster.ts';
import type { RosterChange } from '../league/routes.ts';
import { serverFor } from '../league/server.ts';
import { LeagueStore } from '../league/store/store.ts';
import { removeAbandonedWorkFolders } from '../process/work-folder.ts';
import { addressOf } from '../queue/address.ts';
import { lockFolder } from '../results/folder.ts';
import { withoutBubblewrap } from '../run/isolation.ts';
import { count } from '../terminal/wording.ts';
import { type LEAGUE, LEAGUE_HOST, LEAGUE_PORT } from './operations.ts';
import type { OptionsOf } from './schema.ts';
import type { OperationCaller } from './setup.ts';

type LeagueAsked = OptionsOf<typeof LEAGUE>;

export interface LeagueCaller extends OperationCaller {
  /** `url` is where it listens, which behind a proxy is not what links start with. */
  listening(url: string): void;
}

const DEFAULT_TITLE = 'gridsoccer league';
const WITHOUT_BUBBLEWRAP =
  'the league refuses teams in Python and other programs, and leaves out those that it has. Script, C and Tcl teams run in their own sandboxes alone.';

function baseOf(typed: string): string {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash || url.username || url.password)
    throw new OptionError('url', 'must be an address such as https://example.edu/soccer/');
  return url.origin + url.pathname.replace(/\/?$/, '/');
}

async function listen(server: FastifyInstance, host: string, port: number): Promise<string> {
  await server.listen({ host, port }).catch(({ code, message }: NodeJS.ErrnoException) => {
    const reason = code === 'EADDRINUSE' ? 'it is in use. Choose another with --port.' : message;
    throw new UsageError(`cannot listen on port ${port} of ${host}: ${reason}`);
  });
  return `http://${host.includes(':') ? `[${host}]` : host}:${(server.server.address() as AddressInfo).port}`;
}

function tellOfRoster({ added, removed, warnings }: RosterChange, caller: OperationCaller): void {
  caller.notice(`The roster adds ${count(added.length, 'student')}.`);
  if (removed.length > 0)
    caller.warn(`no longer on the roster, so their links do not work: ${listOf(removed)}`);
  for (const warning of warnings) caller.warn(warning);
}

async function serve(store: LeagueStore, options: LeagueAsked, caller: LeagueCaller, stop: AbortSignal) {
  const { settings: kept } = store;
  const { roster, host = LEAGUE_HOST, port = kept.givenPort ?? LEAGUE_PORT } = options;
  const givenUrl = options.url ?? kept.givenUrl;
  const terms = agreedTerms(store, options);
  store.change(() => {
    if (!kept.terms) store.set({ terms, title: DEFAULT_TITLE, instructorKey: newKey(), url: '' });
    addLandmarks(store);
  });
  const change = roster === undefined ? undefined : await takeGivenRoster(store, roster);
  if (change) tellOfRoster(change, caller);
  if (!store.settings.roster)
    caller.warn("the league has no students yet. Give --roster, or send one from the instructor's page.");

  const league = leagueOn(store, options, caller.warn);
  const server = serverFor(league);
  try {
    const url = await listen(server, host, port);
    store.change(() =>
      store.set({ url: givenUrl ?? `${url}/`, givenUrl, givenPort: options.port || undefined }),
    );
    if (!givenUrl && ['0.0.0.0', '::'].includes(host))
      caller.warn(
        `the links start with ${url}, which no student can reach. Give --url with the address that they use.`,
      );
    league.start();
    caller.listening(url);
    if (!stop.aborted) await once(stop, 'abort');
  } finally {
    await Promise.all([server.close(), league.stop()]);
  }
}

/** Serves until the signal fires. Rejects if it cannot start, or loses its folder to another process. */
export async function runLeague(typed: string, asked: LeagueAsked, caller: LeagueCaller): Promise<void> {
  const options = { ...asked, url: asked.url === undefined ? undefined : baseOf(asked.url) };
  if (options.queue !== undefined) addressOf(options.queue);
  // A mistyped roster leaves no folder behind.
  if (options.roster !== undefined) checkIds(await readRoster(options.roster));
  const warning = withoutBubblewrap(WITHOUT_BUBBLEWRAP);
  if (warning) caller.warn(warning);
  await removeAbandonedWorkFolders();
  const lost = new AbortController();
  const stop = AbortSignal.any([lost.signal, ...(options.signal ? [options.signal] : [])]);
  try {
    makeLeagueFolder(typed);
    const unlock = await lockFolder(typed, (error) => lost.abort(error));
    try {
      const store = new LeagueStore(realpathSync(typed), caller.warn);
      await serve(store, options, caller, stop).finally(() => store.database.close());
    } finally {
      await unlock();
    }
  } catch (error) {
    if (!isMachineTrouble(error)) throw error;
    throw new UsageError(
      `cannot run the league in ${typed}: ${describeSystemError(error as Error)}. Nothing in ${join(typed, LEAGUE_FILES.uploads)} is lost.`,
    );
  }
  lost.signal.throwIfAborted();
}

/** As `runLeague`, in the background. It resolves once the league listens. */
export function startLeague(folder: string, options: LeagueAsked, caller: OperationCaller) {
  const closing = new AbortController();
  const signal = AbortSignal.any([closing.signal, ...(options.signal ? [options.signal] : [])]);
  return new Promise<{ url: string; close(): Promise<void> }>((resolve, reject) => {
    let onFailure = reject;
    function listening(url: string): void {
      onFailure = (error) => caller.warn(`the league has stopped: ${error.message}`);
      resolve({ url, close });
    }
    function close(): Promise<void> {
      closing.abort();
      return ended;
    }
    const ended = runLeague(folder, { ...options, signal }, { ...caller, listening }).catch((error) =>
      onFailure(error),
    );
  });
}
