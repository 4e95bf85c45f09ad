import { setFlagsFromString } from 'node:v8';

/**
 * Left alone, V8 lets its heaps grow to several times what a long run holds. The flags are the whole process's,
 * so only a process of our own may call this, and never the library.
 */
export function keepHeapsSmall(): void {
  const stopYoungGenerationGrowing = () => setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=15');
  stopYoungGenerationGrowing();
  // V8 puts this flag back whenever it makes a heap.
  process.on('worker', (worker) => worker.on('online', stopYoungGenerationGrowing));
}
