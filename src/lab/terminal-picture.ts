import { writeOutput } from '../files/output.ts';
import { recordGame } from '../game/play.ts';
import { Playback } from '../game/playback.ts';
import { teams } from '../teams/index.ts';
import { frameOf } from '../terminal/frame.ts';
import { Viewer } from '../terminal/viewer.ts';
import { svgOf } from './terminal-svg.ts';

const SEED = 7;
const TICK = 9789;
const DISPLAY = { columns: 80, rows: 21, colorDepth: 24 };

const viewer = new Viewer(new Playback(recordGame({ west: teams.rollers, east: teams.cows, seed: SEED })));
viewer.press('d');
for (let tick = 0; tick < TICK; tick++) viewer.press('right');
viewer.press(' ');
writeOutput('docs/images/terminal.svg', svgOf(frameOf(viewer, DISPLAY), DISPLAY.columns));
