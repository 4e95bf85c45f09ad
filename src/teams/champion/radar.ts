// Following the rivals by direction and distance. One sighting leaves a row of squares open, but only
// one rival takes one step between our turns, so four players' sightings soon leave a single square.
import { DIRECTIONS } from 'gridsoccer/kit';
import { bearing, CELLS, cellAt, steps, xOf, yOf } from './grid.ts';
import { canStand, type Ground } from './ground.ts';
import type { Rivals } from './rivals.ts';
import type { Senses } from './senses.ts';

/** The cells where one rival may be, and the chance of each. */
interface Trace {
  readonly cells: Int16Array;
  readonly chances: Float64Array;
  count: number;
}

/** No square that the sightings allow is ever dropped, so a rival cannot be lost. */
const LEAST_CHANCE = 1e-6;

const newTrace = (): Trace => ({ cells: new Int16Array(CELLS), chances: new Float64Array(CELLS), count: 0 });

function add(trace: Trace, cell: number, chance: number): void {
  if (trace.chances[cell] === 0) trace.cells[trace.count++] = cell;
  trace.chances[cell] += chance;
}

function sightingOf(x: number, y: number, from: Senses): number {
  return steps(x - from.x, y - from.y) * 8 + bearing(x - from.x, y - from.y);
}

export function createRadar(ground: Ground): Rivals {
  const spots = [0, 1, 2, 3].map(() => ({ x: 0, y: 0 }));
  const traces = spots.map(newTrace);
  let spare = newTrace();
  /** For each direction and distance, which of this turn's sightings it is, or -1. */
  const rankOf = new Int8Array(ground.width * 8).fill(-1);
  const sightings = new Int16Array(4);
  /** By rival and sighting: how well they fit, alone and then given that the other three must fit too. */
  const fit = new Float64Array(16);
  const jointFit = new Float64Array(16);

  function clear(trace: Trace): void {
    for (let index = 0; index < trace.count; index++) trace.chances[trace.cells[index]] = 0;
    trace.count = 0;
  }

  /** A rival may have stepped anywhere, but players seldom leave the ball's row behind. */
  function allowStep(rival: number, senses: Senses, ballRow: number): void {
    const trace = traces[rival];
    for (let index = 0; index < trace.count; index++) {
      const cell = trace.cells[index];
      const away = Math.sign(yOf(cell) - ballRow);
      for (let along = -1; along <= 1; along++) {
        const chance = trace.chances[cell] * (along !== 0 && along === away ? 0.5 : 1);
        const y = yOf(cell) + along;
        for (let x = xOf(cell) - 1; x <= xOf(cell) + 1; x++) {
          if (canStand(ground, x, y) && rankOf[sightingOf(x, y, senses)] >= 0)
            add(spare, cellAt(x, y), chance);
        }
      }
    }
    clear(trace);
    traces[rival] = spare;
    spare = trace;
  }

  /** For a drill that does not start from kick-off: any rival may be on any square that was sighted. */
  function startAfresh(senses: Senses): void {
    for (const trace of traces) {
      clear(trace);
      for (let y = 0; y < ground.height; y++) {
        for (let x = 0; x < ground.width; x++)
          if (rankOf[sightingOf(x, y, senses)] >= 0) add(trace, cellAt(x, y), 1);
      }
    }
  }

  /** Returns whether the sightings can be of these rivals at all. */
  function pairWithSightings(senses: Senses): boolean {
    for (let pair = 0; pair < 16; pair++) fit[pair] = jointFit[pair] = 0;
    for (let rival = 0; rival < 4; rival++) {
      const { cells, chances, count } = traces[rival];
      for (let index = 0; index < count; index++) {
        const cell = cells[index];
        const sighting = sightingOf(xOf(cell), yOf(cell), senses);
        for (let rank = 0; rank < 4; rank++) {
          if (sightings[rank] === sighting) fit[rival * 4 + rank] += chances[cell];
        }
      }
    }
    // Try every way to give each rival a sighting of its own. Hardly ever does more than one fit.
    for (let a = 0; a < 4; a++) {
      for (let b = 0; b < 4 && fit[a] > 0; b++) {
        for (let c = 0; c < 4 && b !== a && fit[4 + b] > 0; c++) {
          if (c === a || c === b) continue;
          const d = 6 - a - b - c;
          const chance = fit[a] * fit[4 + b] * fit[8 + c] * fit[12 + d];
          // Sightings that are alike pool their share under one rank.
          jointFit[rankOf[sightings[a]]] += chance;
          jointFit[4 + rankOf[sightings[b]]] += chance;
          jointFit[8 + rankOf[sightings[c]]] += chance;
          jointFit[12 + rankOf[sightings[d]]] += chance;
        }
      }
    }
    return jointFit[0] + jointFit[1] + jointFit[2] + jointFit[3] > 0;
  }

  function narrow(rival: number, senses: Senses): void {
    const trace = traces[rival];
    const { cells, chances, count } = trace;
    const first = rival * 4;
    const total = jointFit[first] + jointFit[first + 1] + jointFit[first + 2] + jointFit[first + 3];
    let best = 0;
    trace.count = 0;
    for (let index = 0; index < count; index++) {
      const cell = cells[index];
      const rank = rankOf[sightingOf(xOf(cell), yOf(cell), senses)];
      if (rank < 0 || jointFit[first + rank] === 0) {
        chances[cell] = 0;
        continue;
      }
      const share = (chances[cell] / fit[first + rank]) * (jointFit[first + rank] / total);
      chances[cell] = Math.max(share, LEAST_CHANCE);
      cells[trace.count++] = cell;
      if (share <= best) continue;
      best = share;
      spots[rival].x = xOf(cell);
      spots[rival].y = yOf(cell);
    }
  }

  return {
    spots,
    lineUp(squares) {
      traces.forEach((trace, rival) => {
        clear(trace);
        // Which side leads the cycle is not told, so after our first player comes their first or second.
        for (const { x, y } of [squares[rival], squares[(rival + 1) & 3]]) add(trace, cellAt(x, y), 0.5);
      });
    },
    watch(view, senses, ball) {
      const opponents = view.opponents ?? [];
      for (let rank = 0; rank < 4; rank++) {
        sightings[rank] = opponents[rank].distance * 8 + DIRECTIONS.indexOf(opponents[rank].direction);
        rankOf[sightings[rank]] = rank;
      }
      if (senses.tick > 0) allowStep((senses.me + 3) & 3, senses, ball.y);
      if (!pairWithSightings(senses)) {
        startAfresh(senses);
        pairWithSightings(senses);
      }
      for (let rival = 0; rival < 4; rival++) narrow(rival, senses);
      for (let rank = 0; rank < 4; rank++) rankOf[sightings[rank]] = -1;
    },
    blockChance: (cell) =>
      traces[0].chances[cell] + traces[1].chances[cell] + traces[2].chances[cell] + traces[3].chances[cell],
    touchChance: (rival, cell) => traces[rival].chances[cell],
  };
}
