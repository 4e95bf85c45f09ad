/** Strokes on a grid of 24 by 24. */
const PATHS = {
  play: 'M8 5.5v13l10.5-6.5z',
  pause: 'M7.5 6h2v12h-2zM14.5 6h2v12h-2z',
  stepBack: 'M14.5 6l-6 6 6 6',
  stepForward: 'M9.5 6l6 6-6 6',
  roundBack: 'M11 6l-6 6 6 6M18 6l-6 6 6 6',
  roundForward: 'M13 6l6 6-6 6M6 6l6 6-6 6',
  goalBack: 'M6 6v12M17 6l-6 6 6 6',
  goalForward: 'M18 6v12M7 6l6 6-6 6',
  turn: 'M19.5 12a7.5 7.5 0 1 1-2.5-5.6M18 3v4h-4',
  undo: 'M4.5 12a7.5 7.5 0 1 0 2.5-5.6M6 3v4h4',
  zoom: 'M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20 20M8 10.5h5M10.5 8v5',
  copy: 'M9 9h11v11H9zM15 5V4H4v11h1',
  keyboard: 'M2.5 6h19v12h-19zM8 14.5h8M6.5 10h.01M10.2 10h.01M13.8 10h.01M17.5 10h.01',
  close: 'M6 6l12 12M18 6L6 18',
  swap: 'M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4',
  dice: 'M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01',
  link: 'M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11',
  download: 'M12 4v11M7.5 10.5L12 15l4.5-4.5M5 20h14',
  open: 'M3 5h6l2 3h10v11H3z',
  chart: 'M5 20v-7M12 20V4M19 20V9',
  theme: 'M12 4a8 8 0 1 0 0 16a8 8 0 1 0 0-16v16M12 8h3M12 12h4M12 16h3',
  check: 'M5 12.5l4.5 4.5L19 7.5',
};
export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  const solid = name === 'play' || name === 'pause';
  return (
    <svg class="icon-shape" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} fill={solid ? 'currentColor' : 'none'} />
    </svg>
  );
}
