import { readFileSync, statSync } from 'node:fs';
import { UsageError } from '../common/errors.ts';
import { reasonOf } from '../common/system.ts';
import { MAX_REPLAY_BYTES, ReplayError, readReplay, writeReplay } from '../formats/replay.ts';
import type { Recording } from '../game/match.ts';
import type { Playback } from '../game/playback.ts';
import { OutputError, writeOutput } from './output.ts';

export function openReplay(path: string): Playback {
  try {
    const file = statSync(path, { throwIfNoEntry: false });
    if (!file) throw new ReplayError('there is no such file');
    if (file.isDirectory()) throw new ReplayError('it is a folder');
    if (file.size > MAX_REPLAY_BYTES) throw new ReplayError(`it is larger than ${MAX_REPLAY_BYTES / 1e6} MB`);
    return readReplay(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new UsageError(`cannot open the replay ${path}: ${reasonOf(error as Error)}`);
  }
}

export function saveReplay(path: string, recording: Recording): void {
  try {
    writeOutput(path, writeReplay(recording));
  } catch (error) {
    const { message } =
      error instanceof ReplayError ? new OutputError(path, error.message) : (error as Error);
    throw new UsageError(`${message}. The game's seed was ${recording.result.seed}.`);
  }
}
