import { IS_WINDOWS } from '../common/system.ts';
import type { GameSettings } from '../game/game-settings.ts';
import type { ParamValues, Side } from '../game/team.ts';
import { printable } from '../game/text.ts';
import { DEFAULT_LIMITS, type Limits } from '../judge/limits.ts';

function posixWord(text: string): string {
  if (/^[\p{L}\p{N}_@%+:,./-]+$/u.test(text)) return text;
  if (printable(text) === text) return `'${text.replaceAll("'", "'\\''")}'`;
  return `$'${Array.from(Buffer.from(text), (byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('')}'`;
}

/**
 * Double quotes suit both cmd and PowerShell. What is special inside them is escaped for PowerShell, in ways
 * that leave the quotes of cmd closed round it.
 */
export function windowsWord(text: string): string {
  if (/^[\p{L}\p{N}_+:./-]+$/u.test(text)) return text;
  const escaped = text
    .replace(/[$`\u201c-\u201e]/g, '`$&')
    .replaceAll('"', '""')
    .replace(/./gsu, (each) =>
      printable(each) === each ? each : `\`u{${each.codePointAt(0)?.toString(16)}}`,
    )
    // A program would take the last backslash for an escape of the quote.
    .replace(/\\+$/, '$&$&');
  return `"${escaped}"`;
}

/** One word for this system's shells, whatever the text holds. */
export const shellWord: (text: string) => string = IS_WINDOWS ? windowsWord : posixWord;

export const flagOf = (limit: keyof Limits): string =>
  `--${limit.replace(/[A-Z]/, (first) => `-${first.toLowerCase()}`)}`;

/** The flags that set these values in the first team, or in the one on this side. */
export function setFlags(values: ParamValues = {}, side?: Side): string[] {
  const prefix = side ? `${side}:` : '';
  return Object.entries(values).map(([name, value]) => `--set ${prefix}${name}=${shellWord(String(value))}`);
}

/** A game's settings, and the parameters that were set on each side. Its result has them all. */
interface Played extends GameSettings {
  readonly west?: { readonly params?: ParamValues };
  readonly east?: { readonly params?: ParamValues };
}

/** The command that shows a game again. `west` and `east` are as they would be typed. */
export function commandToReplay(
  west: string,
  east: string,
  settings: Played,
  limits: Partial<Limits> = {},
): string {
  const teams = [west, east].map((team) => shellWord(team.startsWith('-') ? `./${team}` : team));
  const words = ['gridsoccer play', ...teams, `--seed ${settings.seed}`];
  if (settings.rules !== 'tcl') words.push(`--rules ${settings.rules}`);
  if (settings.kickerFollows) words.push('--kicker-follows');
  if (settings.points !== 7) words.push(`--points ${settings.points}`);
  if (settings.scenario?.name) words.push(`--scenario ${shellWord(settings.scenario.name)}`);
  words.push(...setFlags(settings.west?.params), ...setFlags(settings.east?.params, 'east'));
  for (const [name, usual] of Object.entries(DEFAULT_LIMITS) as [keyof Limits, number][]) {
    if ((limits[name] ?? usual) !== usual) words.push(`${flagOf(name)} ${limits[name]}`);
  }
  return words.join(' ');
}

/** Reads the west team and its values back from such a command. */
export function westInCommand(command: string): { typed: string; values: ParamValues } {
  const unquoted = (word: string) =>
    word.replace(/\$'([^']*)'|'([^']*)'|\\'/g, (_, bytes?: string, text = "'") =>
      bytes ? Buffer.from(bytes.replaceAll('\\x', ''), 'hex').toString() : text,
    );
  const words = (command.match(/(?:'[^']*'|\\'|[^ '])+/g) ?? []).map(unquoted);
  const settings = words.filter((word, index) => words[index - 1] === '--set' && !word.startsWith('east:'));
  return { typed: words[2] ?? '', values: Object.fromEntries(settings.map((each) => each.split(/=(.*)/s))) };
}
