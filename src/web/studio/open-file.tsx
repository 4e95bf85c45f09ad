import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_REPLAY_BYTES } from '../../replay/file.ts';
import { Button } from '../ui/button.tsx';
import type { Studio } from './state.ts';

const MAX_TEAM_BYTES = 1_000_000;

async function textOf(file: File, mostBytes: number): Promise<string> {
  if (file.size > mostBytes) throw new Error(`it is larger than ${mostBytes / 1e6} MB`);
  return file.text();
}

/** Asks first if that would replace work. */
export function replaceDraft(studio: Studio, source: string, name: string): void {
  const current = studio.draft.source.value;
  const hasWork = current !== STARTER_TEAM && current !== source;
  if (hasWork && !confirm(`Replace the team in the editor with ${name}?`)) return;
  studio.draft.source.value = source;
  studio.runMine();
}

async function openFile(studio: Studio, file: File): Promise<void> {
  if (!/\.m?[jt]s$/i.test(file.name))
    return studio.openReplay(file.name, () => textOf(file, MAX_REPLAY_BYTES));
  try {
    replaceDraft(studio, await textOf(file, MAX_TEAM_BYTES), file.name);
  } catch (error) {
    studio.trouble.value = { title: `Cannot open the team ${file.name}`, detail: (error as Error).message };
  }
}

/** Opens a replay or a team, from the button or from a drop anywhere on the page. */
export function OpenFile({ studio }: { studio: Studio }) {
  const input = useRef<HTMLInputElement>(null);
  const dragging = useSignal(false);

  useLayoutEffect(() => {
    const listening = new AbortController();
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      dragging.value = event.type === 'dragover';
      const [file] = event.dataTransfer.files;
      if (event.type === 'drop' && file) openFile(studio, file);
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, [studio]);

  function onPicked({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const file = currentTarget.files?.[0];
    if (file) openFile(studio, file);
    // So that the same file can be picked again.
    currentTarget.value = '';
  }

  return (
    <>
      <Button icon="open" label="Open a file" look="quiet" onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden onChange={onPicked} />
      {dragging.value && <div class="drop-zone">Drop a replay, or a team in TypeScript</div>}
    </>
  );
}
