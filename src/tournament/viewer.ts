// The browser's viewer, as pages that work when they are opened from disk.
import { createHash } from 'node:crypto';
import { packageText } from '../common/paths.ts';
import type { GameResult } from '../game/result.ts';
import { parseJson } from '../replay/json.ts';
import { resultSchema } from '../replay/schema.ts';

const built = (name: string) => packageText(`dist/web/${name}`);

/** A string literal that cannot end the script round it, whatever a team is called. */
const quote = (text: string) => JSON.stringify(text).replaceAll('<', '\\u003c');

/** `otherScripts` says which scripts the page may run besides the viewer. */
function page(body: string, otherScripts = ''): string {
  const script = built('viewer.js');
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; script-src 'sha256-${hash}' ${otherScripts}; style-src 'unsafe-inline'; img-src data:`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>gridsoccer</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(built('icon.svg'))}">
<style>${built('viewer.css')}</style>
<body>
<noscript>The viewer needs JavaScript.</noscript>
${body}
<script>${script}</script>
</body>
</html>
`;
}

/** One page that holds the viewer and a game. With a tick, it opens paused there. */
export function replayPage(replayText: string, tick?: number): string {
  const start = tick === undefined ? '' : ` data-tick="${tick}"`;
  return page(`<script type="application/json" id="replay"${start}>${quote(replayText)}</script>`);
}

/** By file name. `viewer.html#NAME` shows the game in `games/NAME.js`, and links to `index.html`. */
export function viewerFiles(): Record<string, string> {
  return { 'viewer.html': page('', "'self' file:") };
}

const SCRIPT_START = 'document.currentScript.dataset.replay = ';

/** The content of `games/NAME.js`, where NAME is lower-case letters, digits and hyphens. */
export function replayScript(replayText: string): string {
  return `${SCRIPT_START}${quote(replayText)};\n`;
}

/** The result in what `replayScript` wrote, or nothing if the text is damaged. */
export function resultInScript(script: string): GameResult | undefined {
  const replayText = parseJson(script.slice(SCRIPT_START.length, script.lastIndexOf(';')));
  const replay = typeof replayText === 'string' ? parseJson(replayText) : undefined;
  return resultSchema.safeParse((replay as { result?: unknown } | undefined)?.result).data;
}
