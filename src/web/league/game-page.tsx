import { signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { readReplay } from '../../formats/replay.ts';
import { download } from '../studio/download.ts';
import { Button, CopyButton } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { GameView } from '../watch/game-view.tsx';
import { readViewState, viewFields } from '../watch/view-state.ts';
import { Viewing } from '../watch/viewing.ts';
import { gamePage, openGame, page } from './address.ts';
import { callForText } from './calls.ts';
import { LEAGUE_ADDRESS } from './link.ts';
import { useTitle } from './parts.tsx';

const viewing = new Viewing();
const replayText = signal('');
const failure = signal<string | undefined>(undefined);

/** The address of the game on show, at its present moment. */
export function gameAddress(): string | undefined {
  const id = openGame.value?.get('game');
  return id && viewing.playhead.value ? gamePage(id, viewFields(viewing.state.value)) : undefined;
}

async function open(query: URLSearchParams, signal: AbortSignal): Promise<void> {
  try {
    const view = readViewState(query);
    replayText.value = await callForText('GET /api/games/:id/replay', {
      at: query.get('game') ?? '',
      signal,
    });
    viewing.choose(view);
    viewing.show(readReplay(replayText.value), view.at);
  } catch (error) {
    if (!signal.aborted) failure.value = (error as Error).message;
  }
}

export function GamePage({ query }: { query: URLSearchParams }) {
  useLayoutEffect(() => {
    const leaving = new AbortController();
    open(query, leaving.signal);
    return () => {
      leaving.abort();
      viewing.clear();
      failure.value = undefined;
    };
  }, [query]);
  const result = viewing.playhead.value?.playback.result;
  useTitle(result && `${result.west.name} v ${result.east.name}`);
  const save = () => download(`game-${query.get('game')}.json`, replayText.value);
  return (
    <>
      <div class="row wrap tools">
        <a href={page.value}>← Back</a>
        <span class="spacer" />
        {result && (
          <>
            <CopyButton
              icon="link"
              label="Copy link"
              look="quiet"
              text={() => LEAGUE_ADDRESS + gameAddress()}
            />
            <Button icon="download" label="Save replay" look="quiet" onClick={save} />
          </>
        )}
      </div>
      {failure.value && <Notice title="Cannot show this game" detail={failure.value} />}
      {!result && !failure.value && <p class="faint loading">Preparing the replay…</p>}
      <GameView viewing={viewing} />
    </>
  );
}
