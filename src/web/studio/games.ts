// Where a fixture is played: by the server if it has a team from a file, and otherwise in the page's sandbox.
import { LRUCache } from 'lru-cache';
import { suggestion } from '../../common/suggest.ts';
import { readReplay } from '../../formats/replay.ts';
import type { Listing } from '../../formats/studio-listing.ts';
import { settle } from '../../game/options.ts';
import { infoOf, settleValues, type TeamInfo } from '../../game/params.ts';
import { Playback } from '../../game/playback.ts';
import { SIDES } from '../../game/team.ts';
import { BUILT_IN_IDS, builtInTeam, isBuiltIn } from '../../pack/built-in.ts';
import type { EditorSource } from '../sandbox/languages.ts';
import { MINE, type StudioFixture } from '../sandbox/messages.ts';
import { playInSandbox } from '../sandbox/play.ts';
import { fetchGame, fetchTeamInfo } from './server.ts';
import { valuesBySide } from './values.ts';

/** What the ids in a fixture stand for, at one moment. */
export interface TeamsAtHand {
  readonly editor: EditorSource;
  readonly files: Listing['teams'];
}

/** Throws if the two teams cannot meet. */
export function needsServer({ west, east }: StudioFixture, { files }: TeamsAtHand): boolean {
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

/** A game of one tick loads the team under the usual limits. */
async function loadEditorTeam(team: EditorSource): Promise<TeamInfo> {
  const fixture = { ...settle({}), west: MINE, east: 'random', scenario: { tickLimit: 1 } };
  const [{ result, declared }] = await playInSandbox({ fixtures: [fixture], team, keep: 'result' });
  return { name: result.west.name, params: declared };
}

/** By the version of a team's code. */
const knownInfos = new LRUCache<string, TeamInfo, () => Promise<TeamInfo>>({
  max: 100,
  fetchMethod: (_version, _stale, { context: load }) => load(),
});

export async function infoAbout(id: string, { editor, files }: TeamsAtHand): Promise<TeamInfo> {
  if (isBuiltIn(id)) return infoOf(builtInTeam(id));
  // The editor's team is one file, so without this word it declares nothing, and need not be loaded.
  if (id === MINE && !/param/i.test(editor.text)) return { name: "the editor's team" };
  const version = JSON.stringify(id === MINE ? editor : files.find((file) => file.id === id));
  return knownInfos.forceFetch(version, {
    context: () => (id === MINE ? loadEditorTeam(editor) : fetchTeamInfo(id)),
  });
}

/** For the sandbox, which takes values as they come. Throws as `--set` does. */
export async function withValuesChecked(fixture: StudioFixture, teams: TeamsAtHand): Promise<StudioFixture> {
  const { params } = fixture;
  if (!params) return fixture;
  const infos = await Promise.all(SIDES.map((side) => params[side] && infoAbout(fixture[side], teams)));
  const settled = valuesBySide((side) => {
    const info = infos[SIDES.indexOf(side)];
    return info && settleValues(info, params[side]);
  });
  return { ...fixture, params: settled };
}

export async function recordFixture(
  fixture: StudioFixture,
  teams: TeamsAtHand,
  signal: AbortSignal,
): Promise<Playback> {
  if (needsServer(fixture, teams)) return readReplay(await fetchGame(fixture, signal));
  const fixtures = [await withValuesChecked(fixture, teams)];
  const [recording] = await playInSandbox({ fixtures, team: teams.editor, keep: 'notes', signal });
  return new Playback(recording);
}
