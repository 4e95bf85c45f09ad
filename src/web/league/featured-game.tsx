import { useSignal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import { readReplay } from '../../formats/replay.ts';
import type { GameRow } from '../../league/routes.ts';
import { Pitch } from '../pitch/pitch.tsx';
import { Button } from '../ui/button.tsx';
import { Scoreboard } from '../watch/scoreboard.tsx';
import { Viewing } from '../watch/viewing.ts';
import { gamePage } from './address.ts';
import { callForText } from './calls.ts';

const SPEED = 2;
const FINAL_SCORE_MS = 4000;

/** Plays the league's featured game to its end, and then whichever is featured by that time. */
export function FeaturedGame({ featured }: { featured: GameRow }) {
  const viewing = useMemo(() => new Viewing(), []);
  /** The id of the game on the pitch. */
  const shown = useSignal<number | undefined>(undefined);
  const playhead = viewing.playhead.value;
  const wanted = !playhead || playhead.atEnd.value ? featured.id : undefined;

  useEffect(() => () => viewing.clear(), [viewing]);
  useEffect(() => {
    if (wanted === undefined) return undefined;
    const leaving = new AbortController();
    async function show() {
      if (wanted === shown.value) return viewing.play();
      const parts = { at: wanted, asNobody: true, signal: leaving.signal };
      const playback = readReplay(await callForText('GET /api/games/:id/replay', parts));
      viewing.choose({ drawings: [], turned: false, closeUp: false, speed: SPEED });
      viewing.show(playback);
      shown.value = wanted;
    }
    // A game that cannot be shown is passed over: nobody asked for it.
    const timer = setTimeout(() => show().catch(() => undefined), playhead ? FINAL_SCORE_MS : 0);
    return () => {
      clearTimeout(timer);
      leaving.abort();
    };
  }, [wanted]);

  if (!playhead || shown.value === undefined) return null;
  const playing = viewing.playing.value;
  return (
    <section class="card stage featured" aria-label="Featured game">
      {/* The score would otherwise be read out at every goal, for as long as the ladder is open. */}
      <div aria-hidden="true">
        <Scoreboard playhead={playhead} turned={false} />
        <Pitch viewing={viewing} playhead={playhead} />
      </div>
      <footer class="row apart">
        <Button
          icon={playing ? 'pause' : 'play'}
          label={playing ? 'Pause' : 'Play'}
          look="quiet"
          onClick={() => viewing.togglePlay()}
        />
        <a href={gamePage(shown.value)}>Open this game</a>
      </footer>
    </section>
  );
}
