// Where a fixture is played: by the server if it has a team from a file, and otherwise in the page's sandbox.
import { suggestion } from '../../common/suggest.ts';
import { BUILT_IN_IDS, isBuiltIn } from '../../pack/built-in.ts';
import { readReplay } from '../../replay/file.ts';
import type { Listing } from '../../replay/listing.ts';
import { Playback } from '../../replay/playback.ts';
import type { TeamSource } from '../sandbox/languages.ts';
import { type Fixture, MINE } from '../sandbox/messages.ts';
import { playInSandbox } from '../sandbox/play.ts';
import { fetchGame } from './server.ts';

/** What the ids in a fixture stand for, at one moment. */
export interface TeamsAtHand {
  readonly editor: TeamSource;
  readonly files: Listing['teams'];
}

/** Throws if the two teams cannot meet. */
export function needsServer({ west, east }: Fixture, { files }: TeamsAtHand): boolean {
  const fileIds = files.map(({ id }) => id);
  const ids = [west, east];
  const unknown = ids.find((id) => !isBuiltIn(id) && id !== MINE && !fileIds.includes(id));
  if (unknown !== undefined)
    throw new Error(`There is no team called ${unknown}.${suggestion(unknown, BUILT_IN_IDS)}`);
  const hasFile = ids.some((id) => fileIds.includes(id));
  if (hasFile && ids.includes(MINE)) {
    throw new Error(
      "The editor's team cannot meet a team from a file. Download it, and name both files to gridsoccer studio.",
    );
  }
  return hasFile;
}

export async function recordFixture(
  fixture: Fixture,
  teams: TeamsAtHand,
  signal: AbortSignal,
): Promise<Playback> {
  if (needsServer(fixture, teams)) return readReplay(await fetchGame(fixture, signal));
  const [recording] = await playInSandbox({ fixtures: [fixture], team: teams.editor, keep: 'notes', signal });
  return new Playback(recording);
}
