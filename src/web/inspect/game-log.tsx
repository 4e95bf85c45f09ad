import { useMemo } from 'preact/hooks';
import type { Playback } from '../../game/playback.ts';
import type { Side } from '../../game/team.ts';
import { figure } from '../../terminal/wording.ts';
import { Badge } from '../ui/badge.tsx';
import type { PausePoint } from '../watch/playhead.ts';
import type { OnShow } from '../watch/viewing.ts';

const ENTRIES_SHOWN = 30;

interface LogEntry {
  readonly side: Side;
  /** As on the clock. */
  readonly tick: number;
  readonly kind: 'logged' | 'scored';
  readonly text: string;
}

function entriesOf({ recording, goals, result }: Playback): LogEntry[] {
  const scored = goals.map(({ side, tick, score }): LogEntry => {
    const text = `Goal for ${result[side].name}, ${score.west} – ${score.east}`;
    return { side, tick: tick + 1, kind: 'scored', text };
  });
  const logged = recording.notes
    .filter(({ log }) => log.length > 0)
    .map(({ side, tick, log }): LogEntry => ({ side, tick, kind: 'logged', text: log.join('\n') }));
  return [...scored, ...logged].sort((one, other) => one.tick - other.tick);
}

/** A goal with its scorer, or a turn of the team that logged. A hook may be called on the other team's turn. */
function placeOf({ side, tick, kind }: LogEntry, playback: Playback): PausePoint {
  if (kind === 'scored') return { tick, goal: true, inspect: true };
  return { tick: playback.momentAt(tick).position.turn.side === side ? tick : tick + 1, inspect: true };
}

/** The goals and both teams' logs up to now, newest first. Each entry leads to its moment. */
export function GameLog({ viewing, playhead }: OnShow) {
  const { playback, notes } = playhead;
  const entries = useMemo(() => entriesOf(playback), [playback]);
  const now = playhead.tick.value;
  const end = entries.findLastIndex(({ tick }) => tick <= now) + 1;
  const start = Math.max(0, end - ENTRIES_SHOWN);
  const rows = entries.slice(start, end).map((entry, index) => (
    <li key={start + index}>
      <button type="button" onClick={() => viewing.move(() => playhead.goTo(placeOf(entry, playback)))}>
        <Badge side={entry.side} />
        <span class={entry.kind}>{entry.text}</span>
        <small class="faint">{figure(entry.tick)}</small>
      </button>
    </li>
  ));
  return (
    <section class="game-log" aria-label="Goals and logs">
      <h3>Goals and logs</h3>
      {rows.length > 0 && <ol class="bare-list">{rows.reverse()}</ol>}
      {(notes.whyNone || rows.length === 0) && <p class="faint">{notes.whyNone ?? 'Nothing yet.'}</p>}
    </section>
  );
}
