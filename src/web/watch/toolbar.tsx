import { SIDES, type Side } from '../../game/team.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, Toggle } from '../ui/button.tsx';
import { Icon } from '../ui/icon.tsx';
import { openDialog } from './keys.ts';
import type { OnShow } from './viewing.ts';

function DrawingsToggle({ viewing, playhead, side }: OnShow & { side: Side }) {
  const { name } = playhead.playback.result[side];
  return (
    <Toggle choice={viewing.drawings[side]} title={`What ${name} drew (${side[0].toUpperCase()})`}>
      <Badge side={side} />
      {side === 'west' ? 'West' : 'East'} drawings
    </Toggle>
  );
}

/** Why a layer that is switched on shows less than its team drew. */
function MissingDrawings({ viewing, playhead }: OnShow) {
  const { tick } = playhead.scene.value.moment;
  const reasons = SIDES.flatMap(
    (side) => (viewing.drawings[side].value && playhead.notes.whyNotDrawn(side, tick)) || [],
  );
  if (reasons.length === 0) return null;
  return <p class="faint missing-drawings">{[...new Set(reasons)].join(' ')}</p>;
}

export function Toolbar({ viewing, playhead }: OnShow) {
  const opening = (dialog: 'position' | 'keys') => () => openDialog(viewing, dialog);
  return (
    <div class="row wrap toolbar card">
      {SIDES.map((side) => (
        <DrawingsToggle key={side} viewing={viewing} playhead={playhead} side={side} />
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
      <Button icon="copy" label="Copy position" shortcut="C" look="quiet" onClick={opening('position')} />
      <Button icon="keyboard" label="Keyboard shortcuts" shortcut="?" look="icon" onClick={opening('keys')} />
      <MissingDrawings viewing={viewing} playhead={playhead} />
    </div>
  );
}
