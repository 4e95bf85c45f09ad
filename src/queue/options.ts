// What callers tell the queue, and hear from it. Importing this loads nothing.

export interface WorkerProgress {
  readonly name: string;
  readonly cores: number;
  /** Of this run. */
  readonly games: number;
  readonly gamesPerSecond: number;
}

export interface QueueListener {
  /** A sentence for the user, such as what the run is waiting for. */
  notice(text: string): void;
  /** At each heartbeat, the workers that can play the run's games. */
  workers?(workers: readonly WorkerProgress[]): void;
  /** At the end, those that played any. */
  finished?(workers: readonly WorkerProgress[]): void;
}
