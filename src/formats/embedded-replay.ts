// A replay inside a web page or a script.
import type { Side } from '../game/team.ts';
import { parseJson } from './json.ts';

/** A literal that cannot end the script round it, whatever a team is called. */
export const quote = (value: unknown): string => JSON.stringify(value).replaceAll('<', '\\u003c');

const PAGE_HEAD = '<script type="application/json" id="replay"';
const SCRIPT_HEAD = 'document.currentScript.dataset.replay = ';

/** The element in which a page holds its game, and the tick and the frame in which it opens. */
export function replayElement(replayText: string, tick?: number, frame: Side = 'east'): string {
  return `${PAGE_HEAD}${tick === undefined ? '' : ` data-tick="${tick}" data-frame="${frame}"`}>${quote(replayText)}</script>`;
}

/** A script that hands its game to the viewer. */
export const replayScript = (replayText: string): string => `${SCRIPT_HEAD}${quote(replayText)};\n`;

export const isReplayScript = (text: string): boolean => text.startsWith(SCRIPT_HEAD);

function literalIn(text: string): string | undefined {
  if (isReplayScript(text)) return text.slice(SCRIPT_HEAD.length, text.lastIndexOf(';'));
  const element = text.indexOf(PAGE_HEAD);
  const start = text.indexOf('>', element) + 1;
  return element < 0 ? undefined : text.slice(start, text.indexOf('<', start));
}

/** The replay that such a page or script holds. */
export function embeddedReplay(text: string): string | undefined {
  const literal = literalIn(text);
  const value = literal === undefined ? undefined : parseJson(literal);
  return typeof value === 'string' ? value : undefined;
}
