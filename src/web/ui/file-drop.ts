import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';

/** Takes a drop anywhere, since a browser leaves the page for a file that misses. True while one is dragged. */
export function useFileDrop(onDrop: (transfer: DataTransfer) => void): boolean {
  const isDragging = useSignal(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      isDragging.value = event.type === 'dragover';
      if (event.type === 'drop') onDrop(event.dataTransfer);
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);
  return isDragging.value;
}
