// One team's heat maps as pictures, in its own frame.
import { MapLayer, ZONE, zonesOf } from '../game/measures/counts.ts';
import type { Field } from '../game/team.ts';
import { figure } from '../terminal/wording.ts';
import { sum } from './stats.ts';

export interface HeatMap {
  readonly title: string;
  /** The address of an image, which holds the image. */
  readonly source: string;
}

const EVENT_LAYERS = [
  [MapLayer.Turnovers, 'Turnovers'],
  [MapLayer.LostBeforeGoal, 'Last turnover before a goal'],
  [MapLayer.Conceded, 'Goals conceded'],
] as const;

function svgOf(zones: readonly number[], field: Field): string {
  const { width, height } = field;
  const { columns } = zonesOf(field);
  const most = Math.max(...zones);
  const heat = zones.flatMap((value, zone) => {
    if (value === 0) return [];
    // The last column may be narrow, and goals are in it, so it is drawn as wide as the rest.
    const x = Math.min((zone % columns) * ZONE, width - ZONE);
    const y = Math.floor(zone / columns) * ZONE;
    // The root keeps rare places visible beside the kick-off squares.
    const opacity = Math.sqrt(value / most).toFixed(2);
    return `<rect x='${x}' y='${y}' width='${ZONE}' height='${ZONE}' opacity='${opacity}'/>`;
  });
  const lines = `M1 1H${width - 1}V${height - 1}H1ZM${width / 2} 1V${height - 1}`;
  return `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 ${width} ${height}' width='${width * 6}' height='${height * 6}'><rect width='100%' height='100%' fill='#123b28'/><g fill='#ffd23f' shape-rendering='crispEdges'>${heat.join('')}</g><path d='${lines}' fill='none' stroke='#fff' stroke-opacity='.55' stroke-width='.25'/></svg>`;
}

/** `layers` are one team's, as a tally has added them up. */
export function heatMapsOf(layers: readonly number[], field: Field): HeatMap[] {
  const size = layers.length / MapLayer.PerSide;
  const zonesIn = (layer: number) => layers.slice(layer * size, (layer + 1) * size);
  const players = [0, 1, 2, 3].map((player) => [MapLayer.Players + player, `Player ${player + 1}`] as const);
  const events = EVENT_LAYERS.map(
    ([layer, name]) => [layer, `${name} (${figure(sum(zonesIn(layer)))})`] as const,
  );
  return [...players, ...events].map(([layer, title]) => ({
    title,
    source: `data:image/svg+xml,${svgOf(zonesIn(layer), field).replace(/[%#<>]/g, encodeURIComponent)}`,
  }));
}
