// The page's side of `gridsoccer studio`. A static host has none of this.
import type { AnalysisReport } from '../../analysis/tally.ts';
import type { Listing } from '../../formats/studio-listing.ts';
import type { TeamInfo } from '../../game/params.ts';
import type { TallyReport } from '../../stats/tally.ts';
import type { StudioFixture } from '../sandbox/messages.ts';

export const IS_SERVED = document.documentElement.hasAttribute('data-served');

async function ask(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init).catch(() => {
    throw new Error('gridsoccer studio is no longer running. Start it again, and this page will carry on.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const fetchListing = async (): Promise<Listing> => (await ask('files')).json();

export const fetchReplay = async (id: string, signal: AbortSignal): Promise<string> =>
  (await ask(`replays/${encodeURIComponent(id)}`, { signal })).text();

/** The replay of a game that the server plays under the judge. */
export const fetchGame = async (fixture: StudioFixture, signal: AbortSignal): Promise<string> =>
  (await ask('game', { method: 'POST', body: JSON.stringify(fixture), signal })).text();

export const fetchTeamInfo = async (team: string): Promise<TeamInfo> =>
  (await ask('team-info', { method: 'POST', body: JSON.stringify({ team }) })).json();

/** As `gridsoccer compare WEST EAST`, and `analyze`. */
export const fetchComparison = async (
  fixture: StudioFixture,
  games: number,
  signal: AbortSignal,
): Promise<TallyReport & { analysis: AnalysisReport }> =>
  (await ask('comparison', { method: 'POST', body: JSON.stringify({ ...fixture, games }), signal })).json();
