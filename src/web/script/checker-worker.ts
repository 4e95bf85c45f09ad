// The worker that checks types. It reads the team and never runs it, so it needs no sandbox.
import type { Failure } from '../../game/fault.ts';
import { mistakesIn } from './mistakes.ts';
import { programMaker } from './program.ts';

// The first message holds the declarations. Each later one holds a team, and a port for its mistakes.
self.onmessage = ({ data: declarations }: MessageEvent<Record<string, string>>) => {
  const programOf = programMaker(declarations);
  self.onmessage = ({ data: source, ports: [page] }: MessageEvent<string>) => {
    let mistakes: Failure[] = [];
    try {
      mistakes = mistakesIn(programOf(source));
    } finally {
      page.postMessage(mistakes);
    }
  };
};
