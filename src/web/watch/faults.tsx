import type { Playback } from '../../game/playback.ts';
import { figure } from '../../terminal/wording.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import type { Viewing } from './viewing.ts';
import { FAULT_WORDS } from './words.ts';

export function Faults({ viewing, playback: { result } }: { viewing: Viewing; playback: Playback }) {
  const { fault, gameOverFaults = [] } = result;
  return (
    <>
      {fault && (
        <Notice
          title={`${result[fault.side].name} forfeited at tick ${figure(fault.tick)}, for ${FAULT_WORDS[fault.kind]}`}
          detail={fault.message}
        >
          <Button
            label="Go to that tick"
            onClick={() => viewing.move((playhead) => playhead.inspectAt(fault.tick))}
          />
        </Notice>
      )}
      {gameOverFaults.map(({ side, message }) => (
        <Notice
          key={side}
          title={`${result[side].name} failed in gameOver, which changes no result`}
          detail={message}
        />
      ))}
    </>
  );
}
