// The browser's viewer, as pages that work when they are opened from disk.
import { createHash } from 'node:crypto';
import { Html } from '../common/html.ts';
import { packageText } from '../common/paths.ts';
import { quote, replayElement } from '../formats/embedded-replay.ts';
import { PLAYOFF_ELEMENT, type PlayoffShow } from '../formats/playoff.ts';
import type { Side } from '../game/team.ts';
import { page } from './shell.ts';

const built = (name: string) => packageText(`dist/web/${name}`);
const sourceOf = (script: string) =>
  `'sha256-${createHash('sha256').update(built(script)).digest('base64')}'`;

/** The viewer as a source of scripts. A frame inherits its page's policy, so a page that frames it needs this too. */
export const viewerScript = (): string => sourceOf('viewer.js');

function viewerPage(game: string, scripts = viewerScript()): string {
  const body = `<noscript>The viewer needs JavaScript.</noscript>\n${game}\n<script>${built('viewer.js')}</script>`;
  return page({ title: 'gridsoccer', scripts, head: built('viewer.css'), body: new Html(body) });
}

/** One page that holds the viewer and a game. With a tick, it opens paused there, in the frame of the side that is given. */
export function replayPage(replayText: string, tick?: number, frame?: Side): string {
  return viewerPage(replayElement(replayText, tick, frame));
}

/** By file name. `viewer.html#NAME` shows the `replayScript` in `games/NAME.js`, and links to `index.html`. */
export function viewerFiles(): Record<string, string> {
  return { 'viewer.html': viewerPage('', `${viewerScript()} 'self' file:`) };
}

/** One page that holds a bracket and all its games. */
export function playoffPage(show: PlayoffShow): string {
  const body = new Html(`<noscript>The playoff needs JavaScript.</noscript>
<script type="application/json" id="${PLAYOFF_ELEMENT}">${quote(show)}</script>
<script>${built('playoff.js')}</script>`);
  return page({ title: show.title, scripts: sourceOf('playoff.js'), head: built('playoff.css'), body });
}
