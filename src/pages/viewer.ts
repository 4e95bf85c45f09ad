// The browser's viewer, as pages that work when they are opened from disk.
import { createHash } from 'node:crypto';
import { Html } from '../common/html.ts';
import { packageText } from '../common/paths.ts';
import { replayElement } from '../formats/embedded-replay.ts';
import { page } from './shell.ts';

const built = (name: string) => packageText(`dist/web/${name}`);

/** The viewer as a source of scripts. A frame inherits its page's policy, so a page that frames it needs this too. */
export const viewerScript = (): string =>
  `'sha256-${createHash('sha256').update(built('viewer.js')).digest('base64')}'`;

function viewerPage(game: string, scripts = viewerScript()): string {
  const body = `<noscript>The viewer needs JavaScript.</noscript>\n${game}\n<script>${built('viewer.js')}</script>`;
  return page({ title: 'gridsoccer', scripts, head: built('viewer.css'), body: new Html(body) });
}

/** One page that holds the viewer and a game. With a tick, it opens paused there. */
export function replayPage(replayText: string, tick?: number): string {
  return viewerPage(replayElement(replayText, tick));
}

/** By file name. `viewer.html#NAME` shows the `replayScript` in `games/NAME.js`, and links to `index.html`. */
export function viewerFiles(): Record<string, string> {
  return { 'viewer.html': viewerPage('', `${viewerScript()} 'self' file:`) };
}
