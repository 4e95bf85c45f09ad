// Puts a league's parts together on its store, and keeps them in step.
import { Ladder } from '../ladder/ladder.ts';
import type { LadderPlayer } from '../ladder/store.ts';
import type { RunOptions } from '../run/runners.ts';
import { coresFor } from '../run/runners.ts';
import { Arrivals } from './arrivals.ts';
import { Checker } from './checker.ts';
import type { LeagueParts } from './league-parts.ts';
import { versionPacker } from './packed-versions.ts';
import { PublicViews } from './public-views.ts';
import { Recordings } from './recordings.ts';
import { writeLeagueStandings } from './standings-file.ts';
import type { StoredChallenge } from './store/challenges.ts';
import { ladderStoreOn } from './store/ladder-store.ts';
import { isCaught, oncePerSnapshot } from './store/snapshot.ts';
import type { LeagueStore } from './store/store.ts';

/** How far the file of standings may be behind the ladder. */
const STANDINGS_DELAY_MS = 1000;

const playersIn = oncePerSnapshot(({ teams }) =>
  [...teams.values()].flatMap((team): LadderPlayer | [] => {
    const { id, active, builtIn, members, isDisqualified } = team;
    const mayPlay = active && !isDisqualified && !isCaught(team) && (builtIn || members.length > 0);
    return mayPlay ? { team: id, version: active.version, builtIn: builtIn ?? undefined } : [];
  }),
);

/** Nothing is checked or played until `start`. */
export function leagueOn(
  store: LeagueStore,
  { jobs, queue }: Pick<RunOptions, 'jobs' | 'queue'>,
  warn: (text: string) => void,
) {
  const { terms } = store.settings;
  const stopping = new AbortController();
  const packed = versionPacker(store);
  let standingsTimer: NodeJS.Timeout | undefined;
  let haveStandingsFailed = false;
  const ladderStore = ladderStoreOn(store.database, { players: () => playersIn(store.snapshot), packed });
  const ladder = new Ladder({
    ...{ terms, jobs, queue, notice: warn },
    store: {
      ...ladderStore,
      addGames(games) {
        // Not at once, since the ladder is in the middle of a step.
        if (games.some(({ result }) => result.fault?.kind === 'violation'))
          queueMicrotask(() => store.reread());
        return ladderStore.addGames(games);
      },
    },
    onChange() {
      standingsTimer ??= setTimeout(saveStandings, STANDINGS_DELAY_MS);
    },
  });
  const league: LeagueParts = {
    ...{ store, ladder, warn, playChallenge, signal: stopping.signal },
    arrivals: new Arrivals(store),
    views: new PublicViews(store, ladder),
    checker: new Checker(store, coresFor(jobs), warn),
    recordings: new Recordings(terms, packed),
  };

  function saveStandings(): void {
    clearTimeout(standingsTimer);
    standingsTimer = undefined;
    try {
      writeLeagueStandings(league);
      haveStandingsFailed = false;
    } catch (error) {
      if (!haveStandingsFailed) warn((error as Error).message);
      haveStandingsFailed = true;
    }
  }

  function playChallenge({ id, challenger, opponent }: StoredChallenge): void {
    ladder
      .challenge(challenger, opponent)
      .then((game) => store.challenges.settle(id, game))
      .catch(
        (error) =>
          stopping.signal.aborted || warn(`challenge ${id} waits for the next start: ${error.message}`),
      );
  }

  let followed = { players: '', isPaused: false };
  /** Most changes, such as an upload's arrival, are nothing to the ladder. */
  function follow(): void {
    const { isPaused = false } = store.settings;
    const players = JSON.stringify(playersIn(store.snapshot));
    if (isPaused !== followed.isPaused) isPaused ? ladder.pause() : ladder.resume();
    if (players !== followed.players) ladder.wake();
    followed = { players, isPaused };
    standingsTimer ??= setTimeout(saveStandings, STANDINGS_DELAY_MS);
  }

  return {
    ...league,
    start(): void {
      void league.arrivals.closeDeadlines(stopping.signal);
      store.events.on('change', follow);
      follow();
      saveStandings();
      ladder.start();
      league.checker.wake();
      for (const challenge of store.challenges.unplayed()) playChallenge(challenge);
    },
    async stop(): Promise<void> {
      stopping.abort();
      store.events.off('change', follow);
      await Promise.all([ladder.stop(), league.checker.stop(), league.recordings.close()]);
      saveStandings();
    },
  };
}
