// The rows of text above and below the pitch.
import { printable } from '../game/text.ts';
import { SIDE_COLORS } from './colors.ts';
import { describeTurn } from './commentary.ts';
import { shirtOf } from './pitch.ts';
import type { Scene } from './scene.ts';
import type { Screen, Style } from './screen.ts';
import { fit, widthOf } from './text.ts';
import type { Viewer } from './viewer.ts';
import { describeSettings } from './wording.ts';

/** Part of one row of a screen. */
export interface Strip {
  readonly screen: Screen;
  readonly row: number;
  readonly left: number;
  readonly width: number;
}

const FAINT: Style = { faint: true };

export function writeCentred({ screen, row, left, width }: Strip, line: string, style?: Style): void {
  const text = fit(line, width);
  screen.write(left + ((width - widthOf(text)) >> 1), row, text, style);
}

export function drawScoreboard({ screen, row, left, width }: Strip, viewer: Viewer, { score }: Scene): void {
  const { west, east } = viewer.playback.result;
  const digits = String(Math.max(score.west, score.east)).length;
  const figures = ` ${String(score.west).padStart(digits)} - ${String(score.east).padEnd(digits)} `;
  const start = left + Math.max((width - figures.length) >> 1, 0);
  const end = screen.write(start, row, figures, { bold: true });
  const room = start - left - 2;
  if (room < 1) return;
  const westName = ` ${fit(west.name, room)} `;
  screen.write(start - widthOf(westName), row, westName, shirtOf('west', screen.inColor));
  screen.write(end, row, ` ${fit(east.name, room)} `, shirtOf('east', screen.inColor));
}

/** Only the goals that have been seen are marked, so that nothing is given away. */
export function drawTimeline({ screen, row, left, width }: Strip, viewer: Viewer): void {
  const { ticks } = viewer.playback;
  const pace = viewer.paused ? 'paused' : `${Number(viewer.speed.toFixed(viewer.speed < 10 ? 1 : 0))}/s`;
  const clock = ` tick ${String(viewer.tick).padStart(String(ticks).length)} ${pace.padStart(6)}`;
  const length = Math.max(width - clock.length, 0);
  const columnOf = (tick: number) => Math.round((tick / Math.max(ticks, 1)) * (length - 1));
  const played = Math.min(columnOf(viewer.tick) + 1, length);
  screen.write(left, row, '─'.repeat(length), FAINT);
  screen.write(left, row, '━'.repeat(Math.max(played, 0)));
  for (const { side, tick } of viewer.goalsSeen) {
    const symbol = screen.inColor ? '●' : side[0].toUpperCase();
    screen.put(left + columnOf(tick), row, symbol, { ink: SIDE_COLORS[side] });
  }
  screen.write(left + length, row, clock, { bold: viewer.paused });
}

export function drawCaption(strip: Strip, viewer: Viewer): void {
  const { result, ticks } = viewer.playback;
  const fault = viewer.tick === ticks && result.fault;
  const turn = viewer.paused && describeTurn(viewer.playback.momentAt(viewer.tick));
  const news = viewer.refusal ?? (fault ? printable(`${fault.kind}: ${fault.message}`) : turn);
  writeCentred(strip, news || describeSettings(result), news ? {} : FAINT);
}

/** The latest lines, from this row down. */
export function drawLog({ screen, row, left, width }: Strip, rows: number, viewer: Viewer): void {
  const end = viewer.log.findLastIndex((line) => line.tick <= viewer.tick) + 1;
  viewer.log.slice(Math.max(end - rows, 0), end).forEach(({ side, tick, text }, index) => {
    const stamp = ` ${String(tick).padStart(String(viewer.playback.ticks).length)} `;
    let column = screen.write(left, row + index, side, { ink: SIDE_COLORS[side] });
    column = screen.write(column, row + index, stamp, FAINT);
    screen.write(column, row + index, fit(text, left + width - column));
  });
}

/** As many reminders as fit, the most needed first. */
export function drawKeys({ screen, row, left, width }: Strip, viewer: Viewer): void {
  const drawn = viewer.drawnSides.length > 1 ? 'both' : viewer.drawnSides[0];
  const hints = [
    ['q', 'quit'],
    ['?', 'help'],
    ['space', viewer.paused ? 'play ' : 'pause'],
    ['s', 'slower'],
    ['f', 'faster'],
    ...(viewer.artists.length > 0 ? [['d', `drawings: ${(drawn ?? 'off').padEnd(4)}`]] : []),
    ['←→', 'step'],
    ['b n', 'goals'],
  ];
  const lengthOfHints = () => hints.map((hint) => hint.join(' ')).join('  ').length;
  while (lengthOfHints() > width) hints.pop();
  let column = left + ((width - lengthOfHints()) >> 1);
  for (const [key, meaning] of hints) {
    column = screen.write(column, row, key, { bold: true });
    column = screen.write(column, row, ` ${meaning}`, FAINT) + 2;
  }
}

const HELP = [
  ['q', 'quit'],
  ['s  f', 'halve, double the speed'],
  ['space', 'pause, play'],
  ['←  →', 'one tick back, forward'],
  ['↓  ↑', 'two seconds back, forward'],
  ['b  n', 'previous, next goal'],
  ['r  e', 'the start, the end'],
  ['d', "show a team's drawings"],
];

export function drawHelp(screen: Screen): void {
  const lines = ['', ...HELP.map(([keys, meaning]) => `  ${keys.padEnd(7)}${meaning}  `), ''];
  const width = Math.max(...lines.map((line) => line.length));
  const top = Math.max((screen.rows - lines.length) >> 1, 0);
  lines.forEach((line, index) => {
    writeCentred({ screen, row: top + index, left: 0, width: screen.columns }, line.padEnd(width));
  });
}
