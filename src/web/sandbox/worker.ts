// The worker for built-in teams and a team in TypeScript. It plays one batch, and is then thrown away.

import { type EditorTeam, limitMs, playFixture, report } from './games.ts';
import { type GameBatch, timedOut } from './messages.ts';
import { prepareRealm } from './realm.ts';
import { ScriptEntrant, type TeamModule } from './script-entrant.ts';

// Taken before the globals go. It is there whenever a fixture has the editor's team.
const { teamModule } = self as unknown as { teamModule: TeamModule };

const mine: EditorTeam = { enter: () => new ScriptEntrant(teamModule), hangsAfterMs: limitMs };

self.onmessage = ({ data: { fixtures, keep, search } }: MessageEvent<GameBatch>) => {
  const tidyRealm = prepareRealm();
  for (const [index, fixture] of fixtures.entries()) {
    const outcome = playFixture(fixture, mine, keep, index === 0 ? search : undefined);
    report(outcome);
    if (outcome.kind === 'unloadable') return;
    if (timedOut(outcome.recording)) break;
    tidyRealm();
  }
  report({ kind: 'done' });
};
