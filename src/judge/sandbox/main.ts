// The process in which untrusted teams run. It is bundled, so that it needs to see nothing else.
import { writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { serveOneTeam } from './one-team.ts';
import { serveShared } from './shared.ts';

const [mode, memoryMb] = process.argv.slice(2);

// A team's rejected promise is its own affair.
process.on('unhandledRejection', () => {});

/** Blocks, since a batch of games never returns to the event loop. Throws, and so ends us, if the judge has gone. */
function send(line: string): void {
  const bytes = Buffer.from(`${line}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(1, bytes, sent);
}

createInterface({ input: process.stdin }).on(
  'line',
  (mode === 'separate' ? serveOneTeam : serveShared)(Number(memoryMb), send),
);
