// The browser's viewer, as pages that work when they are opened from disk.
import { createHash } from 'node:crypto';
import { packageText } from '../common/paths.ts';
import { replayElement } from '../formats/embedded-replay.ts';

const built = (name: string) => packageText(`dist/web/${name}`);

/** `otherScripts` says which scripts the page may run besides the viewer. */
export function viewerPolicy(otherScripts = ''): string {
  const hash = createHash('sha256').update(built('viewer.js')).digest('base64');
  return `default-src 'none'; script-src 'sha256-${hash}' ${otherScripts}; style-src 'unsafe-inline'; img-src data:`;
}

function page(body: string, otherScripts = ''): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${viewerPolicy(otherScripts)}">
<title>gridsoccer</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(built('icon.svg'))}">
<style>${built('viewer.css')}</style>
<body>
<noscript>The viewer needs JavaScript.</noscript>
${body}
<script>${built('viewer.js')}</script>
</body>
</html>
`;
}

/** One page that holds the viewer and a game. With a tick, it opens paused there. */
export function replayPage(replayText: string, tick?: number): string {
  return page(replayElement(replayText, tick));
}

/** By file name. `viewer.html#NAME` shows the `replayScript` in `games/NAME.js`, and links to `index.html`. */
export function viewerFiles(): Record<string, string> {
  return { 'viewer.html': page('', "'self' file:") };
}
