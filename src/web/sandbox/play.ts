import type { Keep, Recording } from '../../game/match.ts';
import { playInPython } from '../python/client.ts';
import { playInNewWorker, playScript } from '../script/client.ts';
import type { EditorSource } from './languages.ts';
import { type GameBatch, MINE, type SandboxRecording, type StudioFixture } from './messages.ts';
import type { SandboxListener } from './sandbox.ts';

interface PlayRequest extends SandboxListener {
  readonly fixtures: readonly StudioFixture[];
  readonly team: EditorSource;
  readonly keep: Keep;
}

/** Each side can hang once in a game, in play or in `gameOver`. */
const MOST_HANGS = 2;

/**
 * Plays games off the page's thread, and stops after one in which a team runs out of time.
 *
 * A worker that hangs can say nothing more, but a seed always gives the same game. So that game is played
 * again with each call reported, to find the one that hangs. If the team cannot stop itself there, the game
 * is played once more with a forfeit in that call's place.
 */
export async function playInSandbox({
  fixtures,
  team,
  keep,
  signal,
  onGame,
}: PlayRequest): Promise<SandboxRecording[]> {
  const recordings: Recording[] = [];
  const collect = (recording: Recording) => {
    recordings.push(recording);
    onGame?.(recording);
  };

  const playMine = team.language === 'python' ? playInPython : playScript;
  let batch: GameBatch = { fixtures, keep };
  for (;;) {
    const before = recordings.length;
    const listener = { signal, onGame: collect };
    const hung = await (batch.fixtures.some(({ west, east }) => west === MINE || east === MINE)
      ? playMine(team.text, batch, listener)
      : playInNewWorker('', batch, listener));
    if (!hung) return recordings;
    const left = batch.fixtures.slice(recordings.length - before);
    const hanging = [...(batch.search?.hanging ?? []), hung.call];
    if (!hung.traced) batch = { fixtures: left, keep, search: { ...batch.search, traceFrom: hung.call } };
    else if (hanging.length <= MOST_HANGS) batch = { fixtures: left.slice(0, 1), keep, search: { hanging } };
    else throw new Error('The team hangs at a different call each time, so the game cannot be shown.');
  }
}
