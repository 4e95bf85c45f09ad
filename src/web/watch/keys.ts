import type { Signal } from '@preact/signals';
import { TURNS } from '../../game/position.ts';
import type { Viewing } from './viewing.ts';

interface Shortcut {
  readonly label: readonly string[];
  readonly does: string;
  /** Values of `KeyboardEvent.key`, in lower case. The index of the one pressed goes to `run`. */
  readonly keys: readonly string[];
  run(viewing: Viewing, index: number): void;
}

const direction = (index: number) => (index === 0 ? -1 : 1);

function flip(choice: Signal<boolean>): void {
  choice.value = !choice.value;
}

export function openDialog(viewing: Viewing, dialog: 'position' | 'keys'): void {
  viewing.pause();
  viewing.dialog.value = dialog;
}

export const SHORTCUTS: readonly Shortcut[] = [
  { label: ['Space', 'P'], does: 'Play or pause', keys: [' ', 'p'], run: (viewing) => viewing.togglePlay() },
  {
    label: ['←', '→'],
    does: 'A step back or forward',
    keys: ['arrowleft', 'arrowright'],
    run: (viewing, index) => viewing.move((playhead) => playhead.step(direction(index))),
  },
  {
    label: ['Shift ←', 'Shift →'],
    does: 'A round of eight turns',
    keys: ['shift+arrowleft', 'shift+arrowright'],
    run: (viewing, index) => viewing.move((playhead) => playhead.round(direction(index))),
  },
  {
    label: ['B', 'N'],
    does: 'The previous or next goal',
    keys: ['b', 'n'],
    run: (viewing, index) => viewing.move((playhead) => playhead.skipToGoal(direction(index))),
  },
  {
    label: ['Home', 'End'],
    does: 'The start or the end',
    keys: ['home', 'end'],
    run: (viewing, index) => viewing.move((playhead) => playhead.seek(index * playhead.playback.ticks)),
  },
  {
    label: ['−', '+'],
    does: 'Slower or faster',
    keys: ['-', '+', '='],
    run: (viewing, index) => viewing.changeSpeed(direction(index)),
  },
  {
    label: ['1–4', '5–8'],
    does: 'See through a west or an east player',
    keys: [...'12345678'],
    run: (viewing, index) => viewing.move((playhead) => playhead.inspect(TURNS[index])),
  },
  {
    label: ['Esc'],
    does: 'See the whole pitch again',
    keys: ['escape'],
    run: (viewing) => viewing.playhead.value?.stopInspecting(),
  },
  {
    label: ['W', 'E'],
    does: "The west or east team's drawings",
    keys: ['w', 'e'],
    run: ({ drawings }, index) => flip(index === 0 ? drawings.west : drawings.east),
  },
  { label: ['T'], does: 'Turn the pitch as west sees it', keys: ['t'], run: ({ turned }) => flip(turned) },
  { label: ['Z'], does: 'Close-up', keys: ['z'], run: ({ closeUp }) => flip(closeUp) },
  { label: ['C'], does: 'Copy the position', keys: ['c'], run: (viewing) => openDialog(viewing, 'position') },
  { label: ['?'], does: 'This list', keys: ['?'], run: (viewing) => openDialog(viewing, 'keys') },
];

const NUMBER_KEYS = /^(\d|Arrow\w+|Home|End)$/;
const MOVING_KEYS = /^(Arrow\w+|Home|End)$/;

/**
 * A click leaves the focus on a control, which must not then take the game's keys. Somebody who came to it
 * with Tab still needs the keys that work it.
 */
function belongsToTarget({ target, key }: KeyboardEvent, cameByTab: boolean): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('dialog[open], .cm-editor')) return true;
  if (target.matches('input[type=number]')) return NUMBER_KEYS.test(key);
  if (target.matches('input[type=range]')) return !target.closest('.timeline') && MOVING_KEYS.test(key);
  if (target.matches('input:not([type=checkbox], [type=radio]), textarea')) return true;
  if (!cameByTab) return false;
  if (target.matches('select, input') && MOVING_KEYS.test(key)) return true;
  return key === ' ' && target.matches('button, select, summary, input');
}

/** Returns the function that stops it. */
export function listenForKeys(viewing: Viewing): () => void {
  let cameByTab = false;
  function onKey(event: KeyboardEvent): void {
    if (event.key === 'Tab') cameByTab = true;
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToTarget(event, cameByTab)) return;
    const shifted = event.shiftKey && event.key.startsWith('Arrow');
    const key = `${shifted ? 'shift+' : ''}${event.key.toLowerCase()}`;
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
    if (!shortcut) return;
    // A button is pressed when the space bar comes up.
    event.preventDefault();
    if (event.type === 'keydown') shortcut.run(viewing, shortcut.keys.indexOf(key));
  }
  function onPointer(): void {
    cameByTab = false;
  }
  const listening = new AbortController();
  addEventListener('keydown', onKey, listening);
  addEventListener('keyup', onKey, listening);
  addEventListener('pointerdown', onPointer, listening);
  return () => listening.abort();
}
