import { useMemo } from 'preact/hooks';
import { SIDES, type Side } from '../../game/team.ts';
import type { Playback } from '../../replay/playback.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, Toggle } from '../ui/button.tsx';
import { Icon } from '../ui/icon.tsx';
import { openDialog } from './keys.ts';
import type { Viewing } from './viewing.ts';

function DrawingsToggle({ viewing, playback, side }: { viewing: Viewing; playback: Playback; side: Side }) {
  const draws = useMemo(
    () => playback.recording.notes.some((note) => note.side === side && note.marks.length > 0),
    [playback, side],
  );
  const { name } = playback.result[side];
  return (
    <Toggle
      choice={viewing.drawings[side]}
      disabled={!draws}
      title={
        draws ? `What ${name} drew (${side[0].toUpperCase()})` : `This game holds no drawings by ${name}`
      }
    >
      <Badge side={side} />
      {side === 'west' ? 'West' : 'East'} drawings
    </Toggle>
  );
}

export function Toolbar({ viewing, playback }: { viewing: Viewing; playback: Playback }) {
  return (
    <div class="toolbar">
      {SIDES.map((side) => (
        <DrawingsToggle key={side} viewing={viewing} playback={playback} side={side} />
      ))}
      <Toggle choice={viewing.turned} title="Turn the pitch as the west team sees it (T)">
        <Icon name="turn" />
        West's frame
      </Toggle>
      <Toggle choice={viewing.closeUp} title="Follow the play closely (Z)">
        <Icon name="zoom" />
        Close-up
      </Toggle>
      <span class="spacer" />
      <Button
        icon="copy"
        label="Copy position"
        shortcut="C"
        look="quiet"
        onClick={() => openDialog(viewing, 'position')}
      />
      <Button
        icon="keyboard"
        label="Keyboard shortcuts"
        shortcut="?"
        look="icon"
        onClick={() => openDialog(viewing, 'keys')}
      />
    </div>
  );
}
