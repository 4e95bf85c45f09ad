import type { GameResult } from '../../game/result.ts';
import type { Side } from '../../game/team.ts';
import { nameWithValues } from '../../terminal/wording.ts';
import { Badge } from '../ui/badge.tsx';
import type { Playhead } from './playhead.ts';

function TeamName({ result, side, turned }: { result: GameResult; side: Side; turned: boolean }) {
  const onLeft = (side === 'west') !== turned;
  const name = nameWithValues(result[side].name, result[side].params);
  return (
    <div class={`row team-name ${onLeft ? 'left' : 'right'}`}>
      <Badge side={side} />
      <div>
        <strong title={name}>{name}</strong>
        <small class="faint">{onLeft ? `${side} · attacks →` : `← attacks · ${side}`}</small>
      </div>
    </div>
  );
}

export function Scoreboard({ playhead, turned }: { playhead: Playhead; turned: boolean }) {
  const { result } = playhead.playback;
  const { score } = playhead.scene.value;
  const [left, right] = turned ? (['east', 'west'] as const) : (['west', 'east'] as const);
  return (
    <div class="scoreboard">
      <TeamName result={result} side={left} turned={turned} />
      <output class="score" aria-label="Score">{`${score[left]} – ${score[right]}`}</output>
      <TeamName result={result} side={right} turned={turned} />
    </div>
  );
}
