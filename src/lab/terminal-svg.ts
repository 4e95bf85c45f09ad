// Draws a frame of the terminal view, in 24-bit colour, as a terminal would.
import { glyphsOf } from '../terminal/text.ts';

const CELL_WIDTH = 10;
const CELL_HEIGHT = 20;
const MARGIN = 16;
const INK = '#e6e6e6';
const PAPER = '#14171c';

const escaped = (text: string) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function styleOf(codes: string) {
  const color = (layer: number) => {
    const rgb = codes.match(new RegExp(`;${layer};2;(\\d+;\\d+;\\d+)`))?.[1];
    return rgb && `rgb(${rgb.replaceAll(';', ',')})`;
  };
  const flags = codes.replace(/;[34]8;2(;\d+){3}/g, '').split(';');
  const [ink, paper] = flags.includes('7') ? [PAPER, INK] : [color(38) ?? INK, color(48)];
  const weight = flags.includes('1') ? ' font-weight="bold"' : '';
  return { ink, paper, attributes: `fill="${ink}"${weight}${flags.includes('2') ? ' opacity=".6"' : ''}` };
}

export function svgOf(frame: readonly string[], columns: number): string {
  const boxes = new Map<string, string>();
  const texts: string[] = [];
  const fill = (color: string, x: number, y: number, width: number, height: number) =>
    boxes.set(color, `${boxes.get(color) ?? ''}M${x} ${y}h${width}v${height}h-${width}z`);

  frame.forEach((line, row) => {
    const y = row * CELL_HEIGHT;
    let x = 0;
    for (const run of `0m${line}`.split('\x1b[')) {
      const end = run.indexOf('m');
      const { ink, paper, attributes } = styleOf(run.slice(0, end));
      for (const glyph of glyphsOf(run.slice(end + 1))) {
        const width = glyph.width * CELL_WIDTH;
        const upper = glyph.text === '▀' ? CELL_HEIGHT / 2 : 0;
        if (paper) fill(paper, x, y + upper, width, CELL_HEIGHT - upper);
        if (upper) fill(ink, x, y, width, upper);
        else if (glyph.text !== ' ')
          texts.push(`<text x="${x}" y="${y + 15}" ${attributes}>${escaped(glyph.text)}</text>`);
        x += width;
      }
    }
  });

  const width = columns * CELL_WIDTH + 2 * MARGIN;
  const height = frame.length * CELL_HEIGHT + 2 * MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<rect width="${width}" height="${height}" rx="8" fill="${PAPER}"/>`,
    `<g transform="translate(${MARGIN} ${MARGIN})" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16.6">`,
    ...Array.from(
      boxes,
      ([color, path]) => `<path fill="${color}" shape-rendering="crispEdges" d="${path}"/>`,
    ),
    ...texts,
    '</g></svg>\n',
  ].join('\n');
}
