import { html } from '../common/html.ts';
import { writeOutput } from '../files/output.ts';
import { recordGame } from '../game/play.ts';
import { Playback } from '../game/playback.ts';
import { teams } from '../teams/index.ts';
import type { Rgb } from '../terminal/colors.ts';
import { screenOf } from '../terminal/frame.ts';
import { Viewer } from '../terminal/viewer.ts';

const SEED = 7;
const TICK = 9789;
const DISPLAY = { columns: 80, rows: 21, colorDepth: 24 };
const CELL = { width: 10, height: 20 };
const MARGIN = 16;
const [INK, PAPER] = ['#e6e6e6', '#14171c'];

const viewer = new Viewer(new Playback(recordGame({ west: teams.rollers, east: teams.cows, seed: SEED })));
viewer.press('d');
for (let tick = 0; tick < TICK; tick++) viewer.press('right');
viewer.press(' ');

const boxes = new Map<string, string>();
const texts: string[] = [];
const rgb = (color?: Rgb) => color && `rgb(${color})`;
const fill = (color: string, x: number, y: number, height: number) =>
  boxes.set(color, `${boxes.get(color) ?? ''}M${x} ${y}h${CELL.width}v${height}h-${CELL.width}z`);

for (const [row, cells] of screenOf(viewer, DISPLAY).cells.entries()) {
  for (const [column, { text, style }] of cells.entries()) {
    const [x, y] = [column * CELL.width, row * CELL.height];
    const [ink, paper] = style.reverse ? [PAPER, INK] : [rgb(style.ink) ?? INK, rgb(style.paper)];
    const look = `${style.bold ? ' font-weight="bold"' : ''}${style.faint ? ' opacity=".6"' : ''}`;
    const upper = text === '▀' ? CELL.height / 2 : 0;
    if (paper) fill(paper, x, y + upper, CELL.height - upper);
    if (upper) fill(ink, x, y, upper);
    else if (text !== ' ')
      texts.push(`<text x="${x}" y="${y + 15}" fill="${ink}"${look}>${html`${text}`.markup}</text>`);
  }
}

const width = DISPLAY.columns * CELL.width + 2 * MARGIN;
const height = DISPLAY.rows * CELL.height + 2 * MARGIN;
const lines = [
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
  `<rect width="${width}" height="${height}" rx="8" fill="${PAPER}"/>`,
  `<g transform="translate(${MARGIN} ${MARGIN})" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16.6">`,
  ...[...boxes].map(([color, path]) => `<path fill="${color}" shape-rendering="crispEdges" d="${path}"/>`),
  ...texts,
  '</g></svg>\n',
];
writeOutput('docs/images/terminal.svg', lines.join('\n'));
