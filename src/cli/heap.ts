import { setFlagsFromString } from 'node:v8';

/**
 * For a command that holds little and may run for long. Left alone, V8 would add some 50 MB to its heaps over
 * the first 100,000 games. The flags are the whole process's, so the library must not set them.
 */
export function keepHeapsSmall(): void {
  const stopYoungGenerationGrowing = () => setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--optimize-for-size');
  stopYoungGenerationGrowing();
  // V8 puts this flag back whenever it makes a heap.
  process.on('worker', (worker) => worker.on('online', stopYoungGenerationGrowing));
}
