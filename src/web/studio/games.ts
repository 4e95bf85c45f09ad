// Where a fixture is played: by the server if it has a team from a file, and otherwise in the page's sandbox.
import { LRUCache } from 'lru-cache';
import { suggestion } from '../../common/suggest.ts';
import { readReplay } from '../../formats/replay.ts';
import { settle } from '../../game/options.ts';
import { infoOf, type TeamInfo } from '../../game/params.ts';
import { Playback } from '../../game/playback.ts';
import { BUILT_IN_IDS, builtInTeam, isBuiltIn } from '../../pack/built-in.ts';
import type { EditorSource } from '../sandbox/languages.ts';
import { MINE } from '../sandbox/messages.ts';
import { playInSandbox } from '../sandbox/play.ts';
import { type Origin, plays } from './origin.ts';
import { fetchGame, fetchTeamInfo } from './server.ts';

export const needsServer = ({ fixture, files }: Origin): boolean =>
  files.some(({ id }) => plays(fixture, id));

/** Throws if the two teams cannot meet. */
export function checkTeams(origin: Origin): void {
  const { fixture, files } = origin;
  const isKnown = (id: string) => isBuiltIn(id) || id === MINE || files.some((file) => file.id === id);
  const unknown = [fixture.west, fixture.east].find((id) => !isKnown(id));
  if (unknown !== undefined)
    throw new Error(`There is no team called ${unknown}.${suggestion(unknown, BUILT_IN_IDS)}`);
  if (needsServer(origin) && plays(fixture, MINE)) {
    throw new Error(
      "The editor's team cannot meet a team from a file. Download it, and name both files to gridsoccer studio.",
    );
  }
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

export async function infoAbout(id: string, { editor, files }: Origin): Promise<TeamInfo> {
  if (isBuiltIn(id)) return infoOf(builtInTeam(id));
  // The editor's team is one file, so without this word it declares nothing, and need not be loaded.
  if (id === MINE && !/param/i.test(editor.text)) return { name: "the editor's team" };
  const version = JSON.stringify(id === MINE ? editor : files.find((file) => file.id === id));
  return knownInfos.forceFetch(version, {
    context: () => (id === MINE ? loadEditorTeam(editor) : fetchTeamInfo(id)),
  });
}

/** Its values must be settled. */
export async function recordFixture(origin: Origin, signal: AbortSignal): Promise<Playback> {
  const { fixture, editor } = origin;
  if (needsServer(origin)) return readReplay(await fetchGame(fixture, signal));
  const [recording] = await playInSandbox({ fixtures: [fixture], team: editor, keep: 'notes', signal });
  return new Playback(recording);
}
