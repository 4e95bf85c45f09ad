import { SIDES, type Side } from '../../game/team.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, Toggle } from '../ui/button.tsx';
import { Icon } from '../ui/icon.tsx';
import { openDialog } from './keys.ts';
import type { Playhead } from './playhead.ts';
import type { Viewing } from './viewing.ts';

interface Props {
  readonly viewing: Viewing;
  readonly playhead: Playhead;
}

function DrawingsToggle({ viewing, playhead, side }: Props & { side: Side }) {
  const { name } = playhead.playback.result[side];
  return (
    <Toggle choice={viewing.drawings[side]} title={`What ${name} drew (${side[0].toUpperCase()})`}>
      <Badge side={side} />
      {side === 'west' ? 'West' : 'East'} drawings
    </Toggle>
  );
}

/** Why a layer that is switched on shows less than its team drew. */
function MissingDrawings({ viewing, playhead }: Props) {
  const { tick } = playhead.scene.value.moment;
  const reasons = SIDES.flatMap(
    (side) => (viewing.drawings[side].value && playhead.notes.whyNotDrawn(side, tick)) || [],
  );
  if (reasons.length === 0) return null;
  return <p class="faint missing-drawings">{[...new Set(reasons)].join(' ')}</p>;
}

export function Toolbar({ viewing, playhead }: Props) {
  return (
    <div class="toolbar">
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
      <MissingDrawings viewing={viewing} playhead={playhead} />
    </div>
  );
}
