import { useLayoutEffect } from 'preact/hooks';
import { PositionDialog } from '../inspect/position-dialog.tsx';
import { SidePanel } from '../inspect/side-panel.tsx';
import { Pitch } from '../pitch/pitch.tsx';
import { Faults } from './faults.tsx';
import { listenForKeys } from './keys.ts';
import { KeysDialog } from './keys-dialog.tsx';
import { Scoreboard } from './scoreboard.tsx';
import { Toolbar } from './toolbar.tsx';
import { Transport } from './transport.tsx';
import type { Viewing } from './viewing.ts';

/** A game with all its controls: the whole of the viewer, and the heart of the studio. */
export function GameView({ viewing }: { viewing: Viewing }) {
  useLayoutEffect(() => listenForKeys(viewing), [viewing]);

  const playhead = viewing.playhead.value;
  if (!playhead) return null;
  const { playback } = playhead;
  const closeDialog = () => {
    viewing.dialog.value = undefined;
  };
  return (
    <div class="stack game-view">
      <Faults viewing={viewing} playback={playback} />
      <div class={`stack game-columns ${playhead.following ? 'following' : ''}`}>
        <section class="stage card" aria-label="The game" tabIndex={-1}>
          <Scoreboard playhead={playhead} turned={viewing.turned.value} />
          <Pitch viewing={viewing} playhead={playhead} />
          <Transport viewing={viewing} playhead={playhead} />
        </section>
        <Toolbar viewing={viewing} playhead={playhead} />
        <SidePanel viewing={viewing} playhead={playhead} />
      </div>
      {viewing.dialog.value === 'keys' && <KeysDialog onClose={closeDialog} />}
      {viewing.dialog.value === 'position' && <PositionDialog playhead={playhead} onClose={closeDialog} />}
    </div>
  );
}
