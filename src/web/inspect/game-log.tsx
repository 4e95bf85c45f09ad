import { useMemo } from 'preact/hooks';
import { Badge } from '../ui/badge.tsx';
import type { Playhead } from '../watch/playhead.ts';
import type { Viewing } from '../watch/viewing.ts';
import { count } from '../watch/words.ts';

const ENTRIES_SHOWN = 30;

/** The goals and both teams' logs up to now, newest first. Each entry leads to its turn. */
export function GameLog({ viewing, playhead }: { viewing: Viewing; playhead: Playhead }) {
  const { playback } = playhead;
  const entries = useMemo(() => {
    const logged = playback.recording.notes
      .filter(({ log }) => log.length > 0)
      .map(({ side, tick, log }) => ({ side, tick, text: log.join('\n'), kind: 'logged', shownFrom: tick }));
    const goals = playback.goals.map(({ side, tick, score }) => {
      const text = `Goal for ${playback.result[side].name}, ${score.west} – ${score.east}`;
      return { side, tick, text, kind: 'scored', shownFrom: tick + 1 };
    });
    return [...goals, ...logged].sort((one, other) => one.shownFrom - other.shownFrom);
  }, [playback]);

  const now = playhead.tick.value;
  const end = entries.findLastIndex(({ shownFrom }) => shownFrom <= now) + 1;
  const start = Math.max(0, end - ENTRIES_SHOWN);
  const rows = entries.slice(start, end).map(({ side, tick, text, kind }, index) => (
    <li key={start + index}>
      <button type="button" onClick={() => viewing.move(() => playhead.inspectAt(tick))}>
        <Badge side={side} />
        <span class={kind}>{text}</span>
        <small>{count(tick)}</small>
      </button>
    </li>
  ));
  return (
    <section class="game-log" aria-label="Goals and logs">
      <h3>Goals and logs</h3>
      {rows.length > 0 ? <ol>{rows.reverse()}</ol> : <p class="faint">Nothing yet.</p>}
    </section>
  );
}
